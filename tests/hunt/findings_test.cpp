// What a hunt finds, and what it calls it.

#include <gmock/gmock.h>

#include <atomic>

#include "hunt/fake_executor.hpp"
#include "hunt/isolating.hpp"
#include "report/summary.hpp"

namespace faultline::testing {
namespace {

using ::testing::IsEmpty;

class Findings : public ::testing::Test, public FakeExecutor {};

TEST_F(Findings, AreNoneInASoundProjectWhoseSecondHuntBuildsNothing) {
  const nlohmann::json first = hunt();
  EXPECT_EQ(first["verdict"], "passed");
  EXPECT_EQ(first["builds"], first["configurations"]);
  EXPECT_EQ(first["tests_run"], 2 * first["builds"].get<int>());
  EXPECT_EQ(first["interactions_tested"], 60);
  EXPECT_EQ(hunt()["builds"], 0);
}

TEST_F(Findings, HaveATestFaultBehindABuildFaultWithoutBlamingItsAvoidance) {
  build = [](const FakeCall& call) { return fails_if(call.on("A"), "a.c:3:1: error: no"); };
  test = [](const FakeCall& call) { return fails_if(call.test == "two" && call.on("B") && !call.on("C")); };
  hunt::HuntOptions options;
  options.jobs = 3;
  const nlohmann::json result = hunt(options);
  EXPECT_EQ(result["verdict"], "failed");
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A"}, {"B", "!C"}}));
  EXPECT_EQ(result["faults"][0]["phase"], "build");
  EXPECT_EQ(result["faults"][0]["signature"], "a.c:3: error: no");
  EXPECT_EQ(result["faults"][0]["untestable"], 10);
  EXPECT_EQ(result["faults"][1]["tests"], nlohmann::json({"two"}));
  for (const nlohmann::json& fault : result["faults"]) EXPECT_TRUE(fault["confirmed"]);
  EXPECT_EQ(hunt()["builds"], 0);
}

TEST_F(Findings, NameTheSwitchForTheTestsWithoutBuildingProductsThatLackThem) {
  set_features("TESTS A B C D E F G H I J K L M N O P");
  set_settings("needs = ['TESTS']\n");
  const auto builds_without_tests = [this] {
    return std::ranges::count_if(calls_of("build"),
                                 [](const std::string& call) { return call.find("TESTS") == std::string::npos; });
  };
  test = [](const FakeCall& call) { return fails_if(call.test == "two" && call.on("B") && !call.on("C")); };
  const nlohmann::json result = hunt();
  ASSERT_EQ(interactions_of(result["faults"]), (Interactions{{"TESTS", "B", "!C"}}));
  EXPECT_TRUE(result["faults"][0]["confirmed"]);
  // Those that are left belong to the samples.
  EXPECT_LE(builds_without_tests(), 3);
}

TEST_F(Findings, AreExactInBuildsAndTestsWhereAnOptionSwitchesTheTests) {
  const Strings names{"A", "B", "C", "D", "E", "F"};
  set_features("TESTS A B C D E F G H");
  set_settings("needs = ['TESTS']\n");
  Random random(1);
  for (int round = 0; round < 12; ++round) {
    Strings order = names;
    random.shuffle(order);
    const bool needs_no_tests = random.chance(0.5);
    build = [&](const FakeCall& call) {
      return fails_if(call.on(order[0]) && call.on("TESTS") != needs_no_tests, "a.c:3:1: error: no");
    };
    test = [&](const FakeCall& call) {
      return fails_if(call.test == "two" && call.on(order[1]) && !call.on(order[2]));
    };
    edit();
    const nlohmann::json result = hunt();
    EXPECT_EQ(interactions_of(result["faults"]),
              (Interactions{{order[0], needs_no_tests ? "!TESTS" : "TESTS"}, {"TESTS", order[1], '!' + order[2]}}));
    for (const nlohmann::json& fault : result["faults"]) EXPECT_TRUE(fault["confirmed"]);
  }
}

TEST(ScanLimit, IsReachedOnlyByBuildsThatAreBothManyAndSlow) {
  const auto runs = [](std::size_t count, double seconds) {
    store::Run run;
    run.build.emplace().seconds = seconds;
    return std::vector(count, run);
  };
  EXPECT_TRUE(hunt::is_too_much_for_a_scan(runs(15, 20), 3));
  EXPECT_FALSE(hunt::is_too_much_for_a_scan(runs(15, 20), 4));
  EXPECT_FALSE(hunt::is_too_much_for_a_scan(runs(100, 1), 0));
}

TEST_F(Findings, HaveARejectionAsAMissingConstraintThatCanBePasted) {
  build = [](const FakeCall& call) {
    return fails_if(call.on("A") && !call.on("B"), "a.h:3:2: error: #error A needs B\na.c:9:1: error: follows");
  };
  const nlohmann::json result = hunt();
  EXPECT_EQ(result["verdict"], "passed");
  ASSERT_EQ(result["missing_constraints"].size(), 1U);
  EXPECT_EQ(result["missing_constraints"][0]["constraint"], "A => B");

  set_features("A B C D E F", "A => B");
  const nlohmann::json mended = hunt();
  EXPECT_THAT(mended["missing_constraints"], IsEmpty());
  EXPECT_EQ(mended["builds"], 0);
}

TEST_F(Findings, HaveARejectionOfTheDefaultsOrFromOutsideAsAFault) {
  defaults = {{"A"}};
  build = [](const FakeCall& call) {
    if (call.on("A") && !call.on("B")) return fails("a.h:3:2: error: #error A needs B");
    return fails_if(call.on("C"), "/usr/include/x.h:1:2: error: #error never include this");
  };
  const nlohmann::json result = hunt();
  EXPECT_EQ(calls.front(), "build A");
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A", "!B"}, {"C"}}));
  EXPECT_THAT(result["missing_constraints"], IsEmpty());
}

TEST_F(Findings, AreNeverGreenWithAMissingDependencyUnlessItIsAccepted) {
  const std::string absent = "a.c:1:10: fatal error: absent.h: No such file or directory\n    1 | #include <absent.h>";
  build = [&](const FakeCall& call) { return fails_if(call.on("A"), absent); };
  const nlohmann::json result = hunt();
  EXPECT_EQ(result["verdict"], "undecided");
  EXPECT_EQ(interactions_of(result["unjudged"]), (Interactions{{"A"}}));

  set_settings("[[accept]]\ninteraction = 'A'\nsignature = 'absent.h'\n");
  EXPECT_EQ(hunt()["verdict"], "incomplete");

  edit();
  build = [&](const FakeCall& call) { return fails_if(call.on("A"), absent + "\nb.c:2:1: error: 'typo' undeclared"); };
  const nlohmann::json both = hunt();
  EXPECT_EQ(both["verdict"], "failed");
  EXPECT_EQ(both["faults"].at(0)["signature"], "b.c:2: error: 'typo' undeclared");
}

TEST_F(Findings, HaveAFailedCheckAsAFaultIfItPassesWithOtherOptions) {
  build = [](const FakeCall& call) {
    return fails_if(call.on("A") && call.on("B"), "checking for cos in -lm... no\nconfigure: error: libm is unusable");
  };
  EXPECT_EQ(hunt()["verdict"], "undecided");
  edit();
  facts = [](const FakeCall& call) {
    return call.on("A") && !call.on("B") ? store::BuildFacts{.passed_checks = {"cos in -lm"}} : store::BuildFacts();
  };
  const nlohmann::json faults = hunt()["faults"];
  EXPECT_EQ(interactions_of(faults), (Interactions{{"A", "B"}}));
  EXPECT_EQ(faults.at(0)["signature"], "configure: error: libm is unusable");
}

TEST_F(Findings, DoNotTakeAnAbsentTestForAPass) {
  list = [](const FakeCall& call) { return call.on("A") ? Strings{"one"} : Strings(); };
  const nlohmann::json result = hunt();
  EXPECT_EQ(result["verdict"], "incomplete");
  EXPECT_EQ(interactions_of(result["unjudged"]), (Interactions{{"!A"}}));
  EXPECT_EQ(result["interactions_tested"], 50);

  edit();
  list = [](const FakeCall&) { return Strings(); };
  const nlohmann::json none = hunt();
  EXPECT_EQ(none["verdict"], "undecided");
  EXPECT_EQ(none["interactions_tested"], 0);
}

TEST_F(Findings, ListEachSkipWithItsTestsAndOptionsAtNoCost) {
  const int builds = hunt()["builds"];
  edit();
  list = [](const FakeCall&) { return Strings{"one", "two", "three", "never"}; };
  test = [](const FakeCall& call) {
    return call.test == "never" || (call.test != "one" && call.on("D")) ? skips() : passes();
  };
  const nlohmann::json result = hunt();
  EXPECT_EQ(result["verdict"], "incomplete");
  EXPECT_EQ(result["builds"], builds);
  ASSERT_EQ(interactions_of(result["unjudged"]), (Interactions{{}, {"D"}}));
  EXPECT_EQ(result["unjudged"][0]["tests"], nlohmann::json({"never"}));
  EXPECT_EQ(result["unjudged"][1]["tests"], nlohmann::json({"three", "two"}));
}

TEST_F(Findings, LeaveOutBuildsThatCannotBeJudged) {
  build = [](const FakeCall& call) {
    return call.on("E") && call.on("F") ? skips() : fails_if(call.on("A") && !call.on("B"));
  };
  const nlohmann::json result = hunt();
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A", "!B"}}));
  EXPECT_EQ(interactions_of(result["unjudged"]), (Interactions{{"E", "F"}}));
}

TEST_F(Findings, AreUndecidedIfEveryConfigurationIsRejected) {
  build = [](const FakeCall& call) {
    return fails(call.on("A") ? "a.c:2:2: error: #error one" : "a.c:4:2: error: #error other");
  };
  EXPECT_THAT(hunt()["verdict"], ::testing::AnyOf("undecided", "failed"));
}

TEST_F(Findings, JoinOneFaultThatDifferentTestsSeeInDifferentProducts) {
  list = [](const FakeCall& call) { return Strings{call.on("F") ? "new" : "old"}; };
  test = [](const FakeCall& call) { return fails_if(call.on("A") && call.on("B"), "FAIL: overflow"); };
  const nlohmann::json faults = hunt()["faults"];
  EXPECT_EQ(interactions_of(faults), (Interactions{{"A", "B"}}));
  EXPECT_EQ(faults[0]["tests"].get<std::set<std::string>>(), (std::set<std::string>{"new", "old"}));
}

TEST_F(Findings, HaveAFlakyTestApartFromARealFault) {
  std::atomic<int> count = 0;
  test = [&](const FakeCall& call) {
    return fails_if(call.test == "two" ? call.on("A") && call.on("B") : ++count % 3 != 0);
  };
  const nlohmann::json result = hunt();
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A", "B"}}));
  ASSERT_EQ(result["flaky"].size(), 1U);
  EXPECT_EQ(result["flaky"][0]["test"], "one");
}

TEST_F(Findings, ConfirmOnlyTheRealOneOfTwoMessagesOfATest) {
  for (const int period : {4, 5, 7, 10}) {
    std::atomic<int> count = 0;
    list = [](const FakeCall&) { return Strings{"one"}; };
    test = [&](const FakeCall& call) {
      return ++count % period == 0 ? fails("FAIL: race") : fails_if(call.on("A") && call.on("B"), "FAIL: checksum");
    };
    std::filesystem::remove_all(path() / "project/.faultline");
    const nlohmann::json faults = hunt()["faults"];
    ASSERT_EQ(interactions_of(faults), (Interactions{{"A", "B"}})) << period;
    EXPECT_EQ(faults[0]["signature"], "FAIL: checksum");
    EXPECT_EQ(faults[0]["confirmed"], true);
  }
}

TEST_F(Findings, AreOneForAMessageWithARandomWordThatMayStartWithADigit) {
  std::atomic<int> count = 0;
  test = [&](const FakeCall& call) {
    if (call.test != "two" || !call.on("A")) return fails_if(false);
    const int number = ++count;
    return fails("FAIL: cannot parse out-" + std::string(number % 5 == 0 ? "7" : "x") + "Q" + std::to_string(number));
  };
  const nlohmann::json result = hunt();
  EXPECT_EQ(result["faults"].size(), 1U);
  EXPECT_EQ(interactions_of(result["faults"]), (Interactions{{"A"}}));
  EXPECT_THAT(result["flaky"], ::testing::IsEmpty());
}

TEST_F(Findings, ShareACauseForTheBranchesOfAnOrAndKeepTheirIdsWhenLinesMove) {
  int line = 3;
  build = [&](const FakeCall& call) {
    if (call.on("F") && call.on("E")) return fails("b.c:9:1: error: other");
    return fails_if(call.on("A") && (call.on("B") || call.on("C")), "a.c:" + std::to_string(line) + ":1: error: no");
  };
  const hunt::HuntResult first = run_hunt({});
  ASSERT_EQ(first.faults.size(), 3U);
  EXPECT_EQ(first.faults[2].cause, first.faults[0].cause);
  EXPECT_NE(first.faults[1].cause, first.faults[0].cause);
  EXPECT_THAT(report::hunt_summary(model(), first), ::testing::StartsWith("Fault 1 of 2: A && (B || C)    confirmed"));

  line = 7;
  edit();
  hunt::HuntOptions options;
  options.seed = 9;
  const hunt::HuntResult second = run_hunt(options);
  ASSERT_EQ(second.faults.size(), 3U);
  for (std::size_t at = 0; at < 3; ++at) EXPECT_EQ(second.faults[at].id, first.faults[at].id);
  EXPECT_NE(first.faults[0].id, first.faults[2].id);
}

TEST_F(Findings, HaveAHang) {
  test = [](const FakeCall& call) {
    return takes(call.on("A") && call.on("B") && call.on("C") && !call.on("D") ? 1e6 : 0.1, call);
  };
  hunt::HuntOptions options;
  options.strength = 4;
  const nlohmann::json faults = hunt(options)["faults"];
  EXPECT_EQ(interactions_of(faults), (Interactions{{"A", "B", "C", "!D"}}));
  EXPECT_EQ(faults[0]["signature"], "timed out");
  EXPECT_TRUE(faults[0]["confirmed"]);
}

}  // namespace

}  // namespace faultline::testing
