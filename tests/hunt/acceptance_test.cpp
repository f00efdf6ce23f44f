// The faults that faultline.toml accepts.

#include <gmock/gmock.h>

#include "hunt/fake_executor.hpp"

namespace faultline::testing {
namespace {

class Acceptance : public ::testing::Test, public FakeExecutor {
 protected:
  void break_two(bool by_old, bool by_new) {
    edit();
    test = [=](const FakeCall& call) {
      if (call.test == "two" && by_old && call.on("A") && !call.on("B")) return fails("FAIL: old");
      return fails_if(call.test == "two" && by_new && call.on("C") && call.on("D"), "FAIL: new");
    };
  }

  const std::string accept_old_ = "[[accept]]\ninteraction = '!B && A'\nreason = 'ticket 7'\n";
};

TEST_F(Acceptance, FailsOnlyOnNewFaultsAndSaysWhenAnAcceptedOneIsGone) {
  break_two(true, false);
  EXPECT_EQ(hunt()["faults"][0]["accepted"], false);

  set_settings(accept_old_);
  const nlohmann::json accepted = hunt();
  EXPECT_EQ(accepted["verdict"], "passed");
  EXPECT_EQ(accepted["builds"], 0);
  EXPECT_EQ(accepted["faults"][0]["reason"], "ticket 7");
  EXPECT_TRUE(accepted["accepted_gone"].empty());

  break_two(true, true);
  const nlohmann::json result = hunt();
  EXPECT_EQ(result["verdict"], "failed");
  ASSERT_EQ(interactions_of(result["faults"]), (Interactions{{"A", "!B"}, {"C", "D"}}));
  EXPECT_EQ(result["faults"][0]["accepted"], true);
  EXPECT_EQ(result["faults"][1]["accepted"], false);

  break_two(false, false);
  EXPECT_EQ(interactions_of(hunt()["accepted_gone"]), (Interactions{{"A", "!B"}}));
}

TEST_F(Acceptance, CoversNoOtherFailureThanTheOneDescribed) {
  break_two(true, false);
  for (const char* entry : {"interaction = 'A'", "interaction = ['A', '!B', 'C']",
                            "interaction = 'A && !B'\ntest = 'one'", "interaction = 'A && !B'\nsignature = 'other'"}) {
    set_settings(std::string("[[accept]]\n") + entry);
    EXPECT_EQ(hunt()["verdict"], "failed") << entry;
  }
  set_settings("[[accept]]\ninteraction = ['A', '!B']\ntest = 'two'\nsignature = 'old'");
  EXPECT_EQ(hunt()["verdict"], "passed");
}

TEST_F(Acceptance, HidesNoNewErrorUnderTheSameOptions) {
  for (const std::string entry : {"interaction = 'A'\nsignature = 'old'", "interaction = 'A'"}) {
    set_settings("[[accept]]\n" + entry);
    edit();
    build = [](const FakeCall& call) { return fails_if(call.on("A"), "a.c:1:1: error: old"); };
    EXPECT_EQ(hunt()["verdict"], "passed") << entry;
    edit();
    build = [](const FakeCall& call) { return fails_if(call.on("A"), "a.c:5:1: error: old"); };
    EXPECT_EQ(hunt()["verdict"], "passed") << entry;
    edit();
    build = [](const FakeCall& call) { return fails_if(call.on("A"), "a.c:5:1: error: old\na.c:8:1: error: new"); };
    const nlohmann::json faults = hunt()["faults"];
    const auto is_new = [](const nlohmann::json& fault) {
      return fault["accepted"] == false && fault["signature"] == "a.c:8: error: new";
    };
    EXPECT_EQ(std::count_if(faults.begin(), faults.end(), is_new), 1) << entry << faults;
  }
}

TEST_F(Acceptance, TriesAFaultThatTheSampleLacks) {
  set_settings(
      "[[accept]]\ninteraction = 'A && B && C && D && !E && !F'\n"
      "[[accept]]\ninteraction = 'A && !B && C && !D && E && !F'");
  hunt::HuntOptions options;
  options.strength = 1;
  EXPECT_EQ(hunt(options)["accepted_gone"].size(), 2U);
}

TEST_F(Acceptance, DoesNotCallAFaultGoneThatAnotherHides) {
  build = [](const FakeCall& call) { return fails_if(call.on("A")); };
  set_settings("[[accept]]\ninteraction = 'A && B'\ntest = 'two'");
  const nlohmann::json result = hunt();
  EXPECT_TRUE(result["accepted_gone"].empty());
  EXPECT_EQ(interactions_of(result["accepted_unchecked"]), (Interactions{{"A", "B"}}));
}

TEST_F(Acceptance, FailsFastOnlyOnANewFault) {
  set_settings(accept_old_);
  hunt::HuntOptions options;
  options.fail_fast = true;
  break_two(true, false);
  EXPECT_TRUE(hunt(options)["complete"]);
  break_two(true, true);
  EXPECT_EQ(hunt(options)["stopped_by"], "failure");
}

}  // namespace

}  // namespace faultline::testing
