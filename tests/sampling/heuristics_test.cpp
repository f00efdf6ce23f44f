#include "sampling/heuristics.hpp"

#include <gmock/gmock.h>

#include "brute_force.hpp"
#include "helpers/small_models.hpp"
#include "sampling/all_products.hpp"
#include "sampling/scope.hpp"

namespace faultline::testing {

using namespace sampling;
namespace {

/// Whether no product with the required literals gives `value` to a strict subset of the features that the row does.
bool is_least(const Configuration& row, const Sample& products, const Interaction& required, bool value) {
  const auto having = [value](const Configuration& product) { return value ? product.bits() : ~product.bits(); };
  return row.contains(required) && std::ranges::none_of(products, [&](const Configuration& other) {
           return other != row && other.contains(required) && having(other).is_subset_of(having(row));
         });
}

TEST(Heuristics, EnableOrDisableNoMoreThanTheyMust) {
  Random random(1);
  for (int round = 0; round < 100; ++round) {
    SCOPED_TRACE(round);
    const FeatureModel model = random_model(random, 3 + random.below(6));
    const Sample products = all_products(model);
    const auto features = features_to_cover(model, Scope::all);
    for (const bool value : {true, false}) {
      const auto serves = [&](const Sample& rows, const Interaction& required) {
        return std::ranges::any_of(rows,
                                   [&](const Configuration& row) { return is_least(row, products, required, value); });
      };
      const Sample rows = one_at_a_time(encode(model), features, value);
      ASSERT_THAT(rows, ::testing::IsSubsetOf(products));
      for (const FeatureId feature : features)
        ASSERT_EQ(serves(rows, {{feature, value}}), serves(products, {{feature, value}}));
      ASSERT_EQ(serves(most_enabled_disabled(encode(model), features), {}), !products.empty());
    }
  }
}

TEST(Heuristics, ListEachDistinctProductOnce) {
  Random random(2);
  for (int round = 0; round < 200; ++round) {
    SCOPED_TRACE(round);
    const FeatureModel model = random_model(random, 3 + random.below(7));
    const Sample products = all_products(model);
    const auto features = random_features(random, model.size(), 0.8);
    const auto distinct = interactions_in(products, features, features.size());

    const std::optional<Sample> listed = distinct_products(encode(model), features, distinct.size());
    ASSERT_TRUE(listed);
    ASSERT_THAT(*listed, ::testing::IsSubsetOf(products));
    ASSERT_EQ(interactions_in(*listed, features, features.size()), distinct);
    ASSERT_TRUE(distinct.empty() || !distinct_products(encode(model), features, distinct.size() - 1));

    const Sample some = random_products(encode(model), features, 3, round);
    ASSERT_THAT(some, ::testing::IsSubsetOf(products));
    ASSERT_EQ(interactions_in(some, features, features.size()).size(), std::min<std::size_t>(3, distinct.size()));
  }
}

}  // namespace
}  // namespace faultline::testing
