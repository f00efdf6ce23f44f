// A fault is the project's, and never one of the hunt's own making.

#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "hunt/fake_executor.hpp"
#include "runner/time_limits.hpp"

namespace faultline::testing {
namespace {

class Shortcuts : public ::testing::Test, public FakeExecutor {
 protected:
  void expect_only(const Interactions& faults, std::size_t jobs = 1) {
    hunt::HuntOptions options;
    options.jobs = jobs;
    const nlohmann::json result = hunt(options);
    EXPECT_EQ(interactions_of(result["faults"]), faults);
    for (const nlohmann::json& fault : result["faults"]) EXPECT_TRUE(fault["confirmed"]);
    EXPECT_TRUE(result["complete"]);
  }
};

TEST_F(Shortcuts, DoNotPartATestFromTheOneThatItNeeds) {
  bool mended = false;
  test = [&](const FakeCall& call) {
    if (call.test == "one") call.files.insert("data");
    if (!call.files.contains("data")) return fails("FAIL: no data");
    return fails_if(call.test == "two" && !mended && call.on("A") && call.on("B"), "FAIL: checksum");
  };
  expect_only({{"A", "B"}});
  mended = true;
  edit();
  expect_only({});
}

TEST_F(Shortcuts, DoNotBlameOptionsForTwoJobsThatWantOnePort) {
  std::atomic<int> holders = 0;
  test = [&](const FakeCall&) {
    const bool is_taken = ++holders > 1;
    std::this_thread::sleep_for(std::chrono::milliseconds(is_taken ? 0 : 20));
    --holders;
    return fails_if(is_taken, "FAIL: address in use");
  };
  expect_only({}, 4);
}

TEST_F(Shortcuts, DoNotCallAFaultFlakyBecauseItsRepeatFindsWhatItLeft) {
  test = [](const FakeCall& call) {
    return fails_if(call.test == "one" && call.on("A") && call.on("B") && call.files.insert("cache").second,
                    "FAIL: first start");
  };
  expect_only({{"A", "B"}});
  EXPECT_THAT(hunt()["flaky"], ::testing::IsEmpty());
}

TEST_F(Shortcuts, LetAnOptionMakeATestAThousandTimesSlower) {
  test = [](const FakeCall& call) { return takes(call.on("A") && call.on("B") ? 500 : 0.5, call); };
  expect_only({});
}

TEST_F(Shortcuts, KeepTheProjectsOwnTimeLimit) {
  set_settings("timeout = 100\n");
  test = [](const FakeCall& call) { return takes(call.on("A") && call.on("B") ? 500 : 0.5, call); };
  expect_only({{"A", "B"}});
}

TEST_F(Shortcuts, DoNotBlameOptionsForWhatAnotherConfigurationLeftInTheTree) {
  warm_trees = true;
  build = [](const FakeCall& call) {
    call.files.insert(call.on("A") ? "with" : "without");
    return fails_if(call.files.size() > 1 && call.on("B"), "a.c:1:1: error: mixed objects");
  };
  expect_only({});
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_THAT(warnings[0].message, ::testing::HasSubstr("reused build tree"));
}

TEST(TimeLimits, FollowMeasuredRunsAndGiveAHangOneSecondChance) {
  using toolchain::Verdict;
  runner::TimeLimits limits(std::nullopt, std::nullopt);
  const store::TestResult cut_off{"slow", {.verdict = Verdict::timed_out, .seconds = limits.for_test("slow")}};
  limits.note_test("slow", cut_off.step);
  EXPECT_GT(limits.for_test("slow"), cut_off.step.seconds);
  limits.note_test("slow", {.seconds = 15});
  EXPECT_TRUE(limits.was_hasty(cut_off));
  EXPECT_EQ(limits.for_test("slow"), 153);
  limits.note_test("slow", {.verdict = Verdict::timed_out, .seconds = limits.for_second_chance("slow").value()});
  EXPECT_FALSE(limits.for_second_chance("slow"));
  EXPECT_EQ(runner::TimeLimits(std::nullopt, 7).for_test("any"), 7);
}

TEST(TimeLimits, DoNotBelieveManyShortWaitsSideBySide) {
  using toolchain::Verdict;
  runner::TimeLimits limits(std::nullopt, std::nullopt);
  const store::TestResult cut_off{"slow", {.verdict = Verdict::timed_out, .seconds = limits.for_test("slow")}};
  for (int job = 0; job < 2000; ++job) limits.note_test("slow", cut_off.step);
  EXPECT_TRUE(limits.was_hasty(cut_off));
  EXPECT_EQ(limits.for_test("slow"), 1800);
  EXPECT_FALSE(limits.was_hasty({"slow", {.verdict = Verdict::timed_out, .seconds = 1800}}));
}

}  // namespace

}  // namespace faultline::testing
