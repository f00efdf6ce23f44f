#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "helpers/small_models.hpp"
#include "logic/condition_solver.hpp"

namespace faultline::testing {
namespace {

Condition random_condition(Random& random, std::size_t features, int depth) {
  if (depth == 0) return Condition::of(Literal(feature_at(random.below(features)), random.chance(0.5)));
  const Condition left = random_condition(random, features, depth - 1);
  const Condition right = random_condition(random, features, depth - 1);
  return random.chance(0.5) ? left & right : left | right;
}

TEST(ConditionSolver, AgreesWithAllProductsOfRandomModels) {
  constexpr std::size_t features = 7;
  const ConditionScope scope;
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    const FeatureModel model = random_model(random, features);
    const Sample products = all_products(model);
    if (products.empty()) continue;
    ConditionSolver solver(encode(model));
    const Condition condition = random_condition(random, features, 3);
    const auto has_it = [&](const Configuration& product) { return condition.holds_in(product); };
    ASSERT_EQ(solver.is_possible(condition), std::ranges::any_of(products, has_it)) << round;

    std::vector<Interaction> terms;
    solver.extend_terms(condition, {}, terms, products.size());
    for (const Configuration& product : products)
      ASSERT_EQ(std::ranges::any_of(terms, [&](const Interaction& term) { return product.contains(term); }),
                has_it(product))
          << round;
    for (const Interaction& term : terms) {
      for (const Literal literal : term) {
        Interaction fewer = term;
        std::erase(fewer, literal);
        ASSERT_TRUE(std::ranges::any_of(products, [&](const Configuration& each) {
          return each.contains(fewer) && !has_it(each);
        })) << round;
      }
    }
  }
}

TEST(ConditionSolver, StaysRightOverThousandsOfQuestions) {
  constexpr std::size_t features = 10;
  const ConditionScope scope;
  Random random(2);
  const FeatureModel model = free_model(features);
  const Sample products = all_products(model);
  ConditionSolver solver(encode(model));
  for (int round = 0; round < 2000; ++round) {
    const std::array both{random_condition(random, features, 4), ~random_condition(random, features, 4)};
    const auto has_both = [&](const Configuration& each) { return (both[0] & both[1]).holds_in(each); };
    const Configuration& leaning = products[random.below(products.size())];
    const std::optional<Configuration> found = solver.find(both, leaning);
    ASSERT_EQ(found.has_value(), std::ranges::any_of(products, has_both)) << round;
    ASSERT_TRUE(!found || has_both(*found)) << round;
  }
}

}  // namespace
}  // namespace faultline::testing
