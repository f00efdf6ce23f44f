// The worked example of Haasjes (2016), with the values that exact fractions give for it.
#include <gmock/gmock.h>

#include "behavior/coverage.hpp"
#include "behavior/test_validity.hpp"
#include "formats/fts/fts_file.hpp"
#include "formats/fts/suite_file.hpp"
#include "formats/models/model_file.hpp"
#include "formats/samples/production_file.hpp"
#include "helpers/places.hpp"
#include "helpers/refusal.hpp"
#include "helpers/scratch.hpp"

namespace faultline::testing {

using namespace behavior;
namespace {

using ::testing::HasSubstr;

class Coffee : public ::testing::Test {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_SHARED();
    const auto folder = shared() / "methods/coffee";
    model = formats::read_model(folder / "coffee.uvl");
    system = formats::read_fts(folder / "coffee.fts", model);
    amounts.emplace(model, system, formats::read_production(folder / "production.csv", model));
    uniform.emplace(model, system);
  }

  Suite suite(const std::string& text) { return formats::read_suite(scratch.write("tests.txt", text), system).suite; }
  Production production(const std::string& text) {
    return formats::read_production(scratch.write("p.csv", text), model);
  }
  double percent(const Behavior& behavior, const std::string& tests, std::size_t k) {
    return static_cast<double>(100 * *measure_risk(behavior, suite(tests), {k}).relative());
  }

  const std::string all_states = "Cappuccino Confirm Coin Change";
  const std::string all_transitions = "Cappuccino Confirm Coin Change Make\nCappuccino Confirm Card\nEspresso Cancel";
  const std::string pairs =
      "Cappuccino Confirm Card Make Cappuccino\nCappuccino Confirm Coin Change Make\nCappuccino Cancel\n"
      "Espresso Confirm Card Make Espresso\nEspresso Confirm Coin Change Make\nEspresso Cancel";
  Scratch scratch;
  FeatureModel model;
  TransitionSystem system;
  std::optional<Behavior> amounts;
  std::optional<Behavior> uniform;
};

TEST_F(Coffee, HasItsTotalsAndNumbersOfSequences) {
  const std::vector<double> sequences{2, 6, 14, 26, 48, 84, 148};
  const std::vector<double> by_amounts{5, 11.667, 37.333, 79.889, 144, 232.667, 389};
  const std::vector<double> by_count{4, 9.333, 28.667, 60, 106.333, 161.667, 257};
  for (std::size_t k = 1; k <= sequences.size(); ++k) {
    EXPECT_EQ(report_coverage(*amounts, {}, {k}).all_paths, sequences[k - 1]);
    EXPECT_NEAR(total_coverage(*amounts, {k}).value, by_amounts[k - 1], 5e-4);
    EXPECT_NEAR(total_coverage(*uniform, {k}).value, by_count[k - 1], 5e-4);
  }
}

TEST_F(Coffee, HasTheRelevancesOfTheWorkedCase) {
  const Suite prefixes = suite("Cappuccino\nCappuccino Confirm\nCappuccino Confirm Card\nCappuccino Confirm Card Make");
  const BehaviorCoverage report = report_coverage(*amounts, prefixes, {4});
  for (std::size_t test = 0; test < 4; ++test)
    EXPECT_NEAR(report.relevances[test], (test < 2 ? 375 : 250) / 450.0, 1e-12);
  EXPECT_NEAR(report.risk.absolute, 125.0 / 6, 1e-12);
}

TEST_F(Coffee, HasTheAbsoluteCoverageOfEachSuite) {
  const auto expect = [&](const std::string& tests, std::size_t least_k, double by_amounts, double by_count) {
    for (const std::size_t k : {least_k, least_k + 2}) {
      EXPECT_NEAR(measure_risk(*amounts, suite(tests), {k}).absolute, by_amounts, 5e-4) << tests;
      EXPECT_NEAR(measure_risk(*uniform, suite(tests), {k}).absolute, by_count, 5e-4) << tests;
    }
  };
  expect("Cappuccino Cancel", 2, 4.167, 3.333);
  expect("Cappuccino Confirm Card Make", 4, 20.833, 13.333);
  expect(all_states, 4, 11.111, 11.667);
  expect(all_transitions, 5, 26.389, 25);
  expect(pairs, 5, 73.333, 61.333);
}

TEST_F(Coffee, HasTheRelativeCoverageOfEachSuite) {
  EXPECT_NEAR(percent(*amounts, all_states, 5), 7.72, 5e-3);
  EXPECT_NEAR(percent(*amounts, all_states, 6), 4.78, 5e-3);
  EXPECT_NEAR(percent(*amounts, all_transitions, 5), 18.33, 5e-3);
  EXPECT_NEAR(percent(*amounts, all_transitions, 6), 11.34, 5e-3);
  EXPECT_NEAR(percent(*amounts, pairs, 5), 50.93, 5e-3);
  EXPECT_NEAR(percent(*amounts, pairs, 6), 31.52, 5e-3);
  EXPECT_NEAR(percent(*amounts, "Cappuccino Cancel", 2), 500.0 / 14, 1e-9);
  EXPECT_NEAR(percent(*uniform, "Cappuccino Cancel", 2), 500.0 / 14, 1e-9);
}

TEST_F(Coffee, SuitesMeetTheirSyntacticCriteria) {
  EXPECT_EQ(report_coverage(*amounts, suite(all_states), {5}).states.covered, 5);
  EXPECT_EQ(report_coverage(*amounts, suite(all_transitions), {5}).transitions.covered, 8);
  const PartCount count = report_coverage(*amounts, suite(pairs), {5}).pairs;
  EXPECT_EQ(count.covered, 11);
  EXPECT_EQ(count.all, 13);
}

TEST_F(Coffee, SaysWhereAndWhyNoProductIsLeft) {
  const auto impasse = [&](const std::string& test) { return find_impasse(*amounts, suite(test)[0]); };
  const auto both = impasse("Espresso Confirm Card Make Espresso Confirm Coin Change");
  EXPECT_EQ(both->step, 6);
  EXPECT_THAT(both->cause,
              ::testing::AllOf(HasSubstr("step 3, Card, needs Bankcard"), HasSubstr("step 7, Coin, needs Coins"),
                               HasSubstr("coffee.uvl:9"), ::testing::Not(HasSubstr("Espresso"))));
  EXPECT_EQ(impasse("Espresso Make")->cause, "the state 's1' has no transition 'Make'");
  EXPECT_FALSE(impasse("Espresso Cancel Cappuccino"));
}

TEST_F(Coffee, FeatureProbabilitiesBecomeTheSharesOfThoseFeatures) {
  const Behavior behavior(model, system, production("Feature;Probability\nCoins;25%\nBankcard;0,75\nEspresso;0,9\n"));
  const auto share = [&](const std::string& test) {
    return behavior.relevance().of(behavior.runners(suite(test)[0].actions));
  };
  EXPECT_NEAR(share("Espresso"), 0.9, 1e-9);
  EXPECT_NEAR(share("Espresso Confirm Card"), 0.9 * 0.75, 1e-9);
  for (const char* impossible :
       {"Coins,0.9\nBankcard,0.9", "Drinks,0.5", "Coins,0\nBankcard,0", "Coins,1\nBankcard,1"}) {
    EXPECT_THAT(
        refusal([&] { Behavior(model, system, production(std::string("feature,probability\n") + impossible)); }),
        HasSubstr("no production has the probability"));
  }
}

}  // namespace
}  // namespace faultline::testing
