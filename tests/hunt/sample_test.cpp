// Which configurations a hunt tries, and whether their options count as tested.

#include <gmock/gmock.h>

#include "hunt/fake_executor.hpp"
#include "model/random.hpp"

namespace faultline::testing {
namespace {

class HuntSample : public ::testing::Test, public FakeExecutor {
 protected:
  /// The build is traced, and its steps are given one thing for each of the conditions that holds.
  void gives(std::function<std::vector<bool>(const FakeCall&)> conditions) {
    facts = [conditions = std::move(conditions)](const FakeCall& call) {
      store::BuildFacts traced{.seen = true, .given = {0}};
      const std::vector<bool> holding = conditions(call);
      for (std::size_t at = 0; at < holding.size(); ++at) {
        if (holding[at]) traced.given.push_back(at + 1);
      }
      return traced;
    };
  }
};

TEST_F(HuntSample, StartsWithTheDefaultsThenAllOffThenAllOn) {
  set_features("A B C D E F", "E => !F");
  defaults = {{"B", "C"}};
  hunt();
  const Strings builds = calls_of("build");
  EXPECT_THAT(std::span(builds).first(3), ::testing::ElementsAre("build B C", "build", "build A B C D E"));
}

TEST_F(HuntSample, IsTheWholeOfASmallSpace) {
  set_features("A B C D");
  EXPECT_EQ(hunt()["configurations"], 16);
  set_features("A B C D E");
  EXPECT_LT(hunt()["configurations"], 10);
}

TEST_F(HuntSample, FillsADozenWithTriplesWhenAllPairsPassInFewer) {
  set_features("A B C D E F G H I J");
  EXPECT_EQ(hunt()["builds"], 12);
  EXPECT_EQ(hunt()["builds"], 0);
  hunt::HuntOptions options;
  options.strength = 1;
  options.fresh = true;
  EXPECT_EQ(hunt(options)["builds"], 2);
}

TEST_F(HuntSample, IsGivenUpIfItsFirstProductsAllLackADependency) {
  std::string model = "features\n  Root {abstract}\n";
  for (const char* group : {"F", "G"}) {
    model += "    alternative\n";
    for (int feature = 0; feature < 10; ++feature) model += "      " + (group + std::to_string(feature)) + "\n";
  }
  write("project/features.uvl", model);
  build = [](const FakeCall&) {
    return fails("a.c:1:10: fatal error: absent.h: No such file or directory\n    1 | #include <absent.h>");
  };
  const nlohmann::json result = hunt();
  EXPECT_EQ(result["verdict"], "undecided");
  EXPECT_EQ(interactions_of(result["unjudged"]), Interactions{std::set<std::string>()});
  EXPECT_LT(result["builds"], 30);
}

TEST_F(HuntSample, CountsNoPairOfAnOptionWithoutEffect) {
  gives([](const FakeCall& call) {
    return std::vector{call.on("A"), call.on("B"), !call.on("C"), call.on("D"), call.on("E")};
  });
  const nlohmann::json result = hunt();
  EXPECT_EQ(result["without_effect"], nlohmann::json({"F"}));
  EXPECT_EQ(result["interactions_tested"], 40);
  EXPECT_EQ(result["verdict"], "incomplete");
  EXPECT_EQ(hunt()["builds"], 0);
}

TEST_F(HuntSample, IsUndecidedIfNoOptionArrives) {
  gives([](const FakeCall&) { return std::vector<bool>(); });
  const nlohmann::json result = hunt();
  EXPECT_EQ(result["verdict"], "undecided");
  EXPECT_EQ(result["interactions_tested"], 0);
}

TEST_F(HuntSample, SaysThatAnOpaqueBuildWasNotChecked) {
  const nlohmann::json result = hunt();
  EXPECT_EQ(result["traced"], false);
  EXPECT_EQ(result["verdict"], "passed");
}

TEST_F(HuntSample, ListsJustTheOptionsThatNothingDependsOn) {
  const Strings names{"A", "B", "C", "D", "E", "F"};
  Random random(5);
  for (int round = 0; round < 12; ++round) {
    // Each thing is given under one option, or under two.
    std::vector<std::pair<std::string, std::string>> conditions;
    std::set<std::string> idle(names.begin(), names.end());
    for (int thing = 0; thing < 4; ++thing) {
      const std::string& first = names[random.below(names.size())];
      conditions.emplace_back(first, random.chance(0.5) ? first : names[random.below(names.size())]);
      idle.erase(conditions.back().first);
      idle.erase(conditions.back().second);
    }
    gives([&](const FakeCall& call) {
      std::vector<bool> holding;
      holding.reserve(conditions.size());
      for (const auto& [first, second] : conditions) holding.push_back(call.on(first) && call.on(second));
      return holding;
    });
    edit();
    EXPECT_EQ(hunt()["without_effect"].get<std::set<std::string>>(), idle) << round;
  }
}

}  // namespace

}  // namespace faultline::testing
