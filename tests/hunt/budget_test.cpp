// Hunts that end early: by a budget, or at the first failure. The project has eight products with three tests each.

#include <gmock/gmock.h>

#include "hunt/fake_executor.hpp"

namespace faultline::testing {
namespace {

using ::testing::StartsWith;

class EarlyEnd : public ::testing::Test, public FakeExecutor {
 protected:
  EarlyEnd() {
    set_features("A B C");
    list = [](const FakeCall&) { return Strings{"one", "two", "three"}; };
  }

  nlohmann::json with_budget(const std::string& budget, std::size_t jobs = 1, bool fresh = false) {
    hunt::HuntOptions options;
    options.budget = reduction::parse_budget(budget);
    options.jobs = jobs;
    options.fresh = fresh;
    return hunt(options);
  }

  nlohmann::json failing_fast() {
    hunt::HuntOptions options;
    options.fail_fast = true;
    return hunt(options);
  }

  void break_test(const std::string& name) {
    test = [name](const FakeCall& call) {
      return fails_if(call.on("A") && call.on("B") && (name.empty() || call.test == name));
    };
  }
};

TEST_F(EarlyEnd, ResumesAfterABudgetWithoutRepeatingABuildOrATest) {
  const auto first = with_budget("5", 3);
  EXPECT_EQ(first["tests_run"], 5);
  EXPECT_EQ(first["stopped_by"], "budget");
  EXPECT_EQ(first["not_run"]["tests"], 19);
  EXPECT_EQ(first["complete"], false);
  Strings steps = calls;

  const auto second = hunt();
  EXPECT_EQ(second["tests_run"], 19);
  EXPECT_EQ(second["verdict"], "passed");
  EXPECT_EQ(second["stopped_by"], nullptr);
  steps.insert(steps.end(), calls.begin(), calls.end());
  EXPECT_EQ(steps.size(), 32);
  EXPECT_EQ(std::set(steps.begin(), steps.end()).size(), 32);
}

TEST_F(EarlyEnd, BuildsOnlyForTestsThatAreDueAndCountsNoPartlyTestedConfiguration) {
  const auto result = with_budget("1", 4);
  EXPECT_EQ(result["builds"], 1);
  EXPECT_EQ(result["interactions_tested"], 0);
  EXPECT_EQ(result["not_run"], nlohmann::json({{"tests", 23}, {"configurations", 8}, {"unbuilt", 7}}));
  EXPECT_EQ(result["verdict"], "undecided");
}

TEST_F(EarlyEnd, TakesAShareOfTheTestsOfTheSampleAndIsNeverPassedBeforeTheEnd) {
  const auto first = with_budget("25%");
  EXPECT_EQ(first["tests_run"], 6);
  EXPECT_EQ(first["verdict"], "incomplete");
  EXPECT_EQ(with_budget("70%")["verdict"], "incomplete");
  EXPECT_EQ(with_budget("5%")["verdict"], "passed");
}

TEST_F(EarlyEnd, CountsRepeatsAndIsolationAgainstTheBudget) {
  break_test("");
  for (const std::size_t budget : {2, 7, 15, 29, 30, 31, 34}) {
    const auto result = with_budget(std::to_string(budget), 2, true);
    const std::size_t tests = calls.size() - calls_of("build").size();
    EXPECT_LE(tests, budget);
    EXPECT_EQ(result["tests_run"], tests);
    const bool met_it = std::ranges::any_of(calls, [](const std::string& call) {
      return !call.starts_with("build") && call.find(" A B") != std::string::npos;
    });
    EXPECT_EQ(result["verdict"] == "failed", met_it) << budget;
  }
}

TEST_F(EarlyEnd, ReportsAFailureThatTheBudgetLeftNoRoomToRepeat) {
  test = [](const FakeCall&) { return fails(); };
  const auto result = with_budget("1");
  EXPECT_EQ(result["verdict"], "failed");
  EXPECT_EQ(result["faults"][0]["confirmed"], false);
}

TEST_F(EarlyEnd, StopsAtTheFirstFailureAndIsolatesItLater) {
  break_test("two");
  const auto first = failing_fast();
  EXPECT_EQ(first["stopped_by"], "failure");
  ASSERT_EQ(first["faults"].size(), 1);
  EXPECT_EQ(first["faults"][0]["confirmed"], false);
  EXPECT_THAT(calls.back(), StartsWith("two A B"));
  EXPECT_EQ(failing_fast()["tests_run"], 0);

  const auto fault = hunt()["faults"][0];
  EXPECT_EQ(fault["interaction"], nlohmann::json({"A", "B"}));
  EXPECT_EQ(fault["confirmed"], true);
}

TEST_F(EarlyEnd, StopsAtAFailedBuildButNotAtARejection) {
  build = [](const FakeCall& call) { return fails_if(call.on("A")); };
  EXPECT_EQ(failing_fast()["faults"][0]["phase"], "build");
  EXPECT_THAT(calls.back(), StartsWith("build A"));

  edit();
  build = [](const FakeCall& call) { return fails_if(call.on("A"), "a.c:1:2: error: #error no A"); };
  const auto result = failing_fast();
  EXPECT_EQ(result["missing_constraints"].size(), 1);
  EXPECT_EQ(result["verdict"], "passed");
}

TEST_F(EarlyEnd, StartsWithWhatFailedBeforeTheSourcesChanged) {
  break_test("three");
  hunt();
  edit();
  EXPECT_EQ(failing_fast()["builds"], 1);
  EXPECT_THAT(calls.at(1), StartsWith("three A B"));
  edit();
  hunt();
  EXPECT_THAT(calls.at(1), StartsWith("three"));
}

}  // namespace

}  // namespace faultline::testing
