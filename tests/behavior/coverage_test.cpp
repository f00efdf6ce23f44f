#include "behavior/coverage.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "behavior/sequence_sums.hpp"
#include "behavior/test_validity.hpp"
#include "enumeration.hpp"
#include "formats/fts/fts_file.hpp"
#include "formats/models/model_file.hpp"
#include "helpers/places.hpp"
#include "helpers/small_models.hpp"

namespace faultline::testing {

using namespace behavior;
namespace {

void expect_agreement(const RandomLine& line, const Horizon& horizon, Random& random) {
  const auto weights = enumerate_sequences(line.model, line.system, line.production, horizon);
  const double total = sum_of(weights);
  const Behavior behavior(line.model, line.system, line.production);
  const Suite suite = random_suite(random, weights, 4);
  const BehaviorCoverage report = report_coverage(behavior, suite, horizon);
  EXPECT_NEAR(*total_by_sets(behavior, horizon), total, 1e-9 * total);
  EXPECT_NEAR(total_by_classes(behavior, horizon)->value, total, 1e-9 * total);
  EXPECT_NEAR(report.risk.absolute, sum_of(weights, suite), 1e-9 * total);
  EXPECT_EQ(report.all_paths, weights.size());

  double heaviest_untested = 0;
  for (const auto& entry : weights) {
    const auto starts_with_it = [&](const ActionTest& test) {
      return std::ranges::mismatch(entry.first, test.actions).in1 == entry.first.end();
    };
    if (std::ranges::none_of(suite, starts_with_it)) heaviest_untested = std::max(heaviest_untested, entry.second);
  }
  EXPECT_NEAR(report.untested.empty() ? 0 : report.untested[0].weight, heaviest_untested, 1e-9);
  for (const UntestedSequence& sequence : report.untested)
    EXPECT_NEAR(sequence.weight, weights.at(sequence.actions), 1e-9);
}

TEST(Coverage, AgreesWithEnumerationOnRandomSystems) {
  Random random(1);
  for (int round = 0; round < 250 && !HasFailure(); ++round) {
    expect_agreement(random_line(random), {1 + random.below(5), random.chance(0.5) ? 1 : 0.7}, random);
  }
}

TEST(Coverage, AgreesWithEnumerationOnThePublicSystems) {
  SKIP_WITHOUT_SHARED();
  Random random(1);
  for (const auto& [name, extension] : {std::pair<std::string, std::string>{"svm", ".splot.xml"},
                                        {"svm", ".splot.dimacs"},
                                        {"cpterminal", ".splot.xml"},
                                        {"cpterminal", ".splot.dimacs"}}) {
    RandomLine line{formats::read_model(shared() / "fts" / name / (name + extension))};
    line.system = formats::read_fts(shared() / "fts" / name / (name + ".fts"), line.model);
    expect_agreement(line, {14}, random);
  }
}

TEST(Coverage, ATestIsValidExactlyAsFarAsSomeProductRunsIt) {
  Random random(2);
  for (int round = 0; round < 150; ++round) {
    const RandomLine line = random_line(random);
    const auto valid = enumerate_sequences(line.model, line.system, line.production, {4});
    const Behavior behavior(line.model, line.system, line.production);
    ActionTest test;
    while (test.actions.size() < 4 && (test.actions.empty() || valid.contains(test.actions))) {
      test.actions.push_back(static_cast<ActionId>(random.below(line.system.actions.size())));
    }
    const std::optional<Impasse> impasse = find_impasse(behavior, test);
    ASSERT_EQ(impasse.has_value(), !valid.contains(test.actions));
    ASSERT_EQ(impasse ? impasse->step + 1 : 4, test.actions.size());
    const ProductSet runners = behavior.runners(test.actions);
    for (const Configuration& product : all_products(line.model)) {
      ASSERT_EQ(find_path(line.system, test, product).has_value(), behavior.space().contains(runners, product));
    }
  }
}

TEST(Coverage, IntervalsHoldTheExactTotalAsOftenAsTheyClaim) {
  Random random(3);
  int held = 0;
  int estimates = 0;
  while (estimates < 200) {
    const RandomLine line = random_line(random);
    const Behavior behavior(line.model, line.system, line.production);
    const Total estimate = estimate_total(behavior, {6}, random, 1000);
    if (!estimate.reliable || estimate.high - estimate.low < 1e-9) continue;
    const RiskSum exact = *total_by_sets(behavior, {6});
    held += estimate.low <= exact && exact <= estimate.high ? 1 : 0;
    ++estimates;
  }
  EXPECT_GE(held, 180);
  EXPECT_LT(held, 200);
}

TEST(Coverage, TotalsGoFarBeyondADoubleAndAreRefusedAtTheirLimit) {
  const FeatureModel model = free_model(1);
  TransitionSystem system{{"s"}};
  for (std::size_t action = 0; action < 10; ++action) {
    system.actions.push_back(std::to_string(action));
    system.transitions.push_back({.action = static_cast<ActionId>(action), .risk = 0.9});
  }
  const Behavior behavior(model, system);
  EXPECT_NEAR(std::log10(*total_by_sets(behavior, {2000})), 2000, 1e-9);
  EXPECT_NEAR(std::log10(total_by_classes(behavior, {2000})->value), 2000, 1e-9);
  EXPECT_THROW(total_coverage(behavior, {5000}), UnfinishedError);
  EXPECT_THROW(total_coverage(behavior, {5, 1.5}), InputError);
}

TEST(Coverage, FallsBackOnALabelledEstimateWhereNeitherExactMethodFits) {
  constexpr std::size_t features = 100;
  const FeatureModel model = free_model(features);
  TransitionSystem system{{"s"}};
  for (std::size_t index = 0; index < features; ++index) {
    system.actions.push_back(std::to_string(index));
    system.transitions.push_back(
        {.action = static_cast<ActionId>(index), .guard = Formula::of(Literal(feature_at(index), true))});
  }
  // A product with n features has n^length sequences of each length.
  constexpr Horizon horizon{30, 0.01};
  double exact = 0;
  double share = std::pow(0.5, features);
  for (std::size_t n = 0; n <= features; share *= static_cast<double>(features - n) / static_cast<double>(n + 1), ++n) {
    for (std::size_t length = 1; length <= horizon.k; ++length) {
      exact += share * std::pow(n, length) * std::pow(horizon.discount, length - 1);
    }
  }
  const Total total = total_coverage(Behavior(model, system), horizon);
  EXPECT_FALSE(total.exact());
  EXPECT_NEAR(total.value / exact, 1, 0.01);
}

}  // namespace
}  // namespace faultline::testing
