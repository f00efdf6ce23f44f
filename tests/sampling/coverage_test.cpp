#include "sampling/coverage.hpp"

#include <gtest/gtest.h>

#include "brute_force.hpp"
#include "helpers/small_models.hpp"
#include "sampling/scope.hpp"
#include "support/error.hpp"

namespace faultline::testing {

using namespace sampling;
namespace {

TEST(InteractionCoverage, AgreesWithBruteForce) {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    SCOPED_TRACE(round);
    const FeatureModel model = random_model(random, 2 + random.below(8));
    const Sample products = all_products(model);
    const auto features = random_features(random, model.size(), 0.8);
    const std::size_t strength = 1 + random.below(4);
    const Sample rows = random_rows(random, products, model.size(), random.below(6));

    const auto coverable = interactions_in(products, features, strength);
    auto missing = coverable;
    for (const Interaction& interaction : interactions_in(rows, features, strength)) missing.erase(interaction);

    const InteractionCoverage coverage = measure_coverage(encode(model), features, strength, rows, 5);
    ASSERT_EQ(coverage.coverable, coverable.size());
    ASSERT_EQ(coverage.covered, coverable.size() - missing.size());
    std::vector<Interaction> first(missing.begin(), missing.end());
    first.resize(std::min<std::size_t>(first.size(), 5));
    ASSERT_EQ(coverage.missing, first);
  }
}

TEST(InteractionCoverage, FindsTheOneRowThatMattersAmongMany) {
  const FeatureModel model = free_model(3);
  Sample rows(2000, selecting(model, "F0"));
  rows[1001] = selecting(model, "F0 F1");
  EXPECT_EQ(measure_coverage(encode(model), features_to_cover(model, Scope::all), 2, rows).covered, 5);
}

TEST(InteractionCoverage, RefusesToCountForHours) {
  const FeatureModel model = free_model(500);
  EXPECT_THROW(measure_coverage(encode(model), features_to_cover(model, Scope::all), 6, {}), UnfinishedError);
}

}  // namespace
}  // namespace faultline::testing
