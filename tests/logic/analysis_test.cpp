#include "logic/analysis.hpp"

#include <gtest/gtest.h>

#include <map>

#include "helpers/small_models.hpp"
#include "logic/product_search.hpp"
#include "logic/reduced_model.hpp"

namespace faultline {
namespace {

Analysis analysis_by_enumeration(const FeatureModel& model, const Sample& products) {
  std::map<Bits, std::vector<FeatureId>> by_column;
  for (std::size_t index = 0; index < model.size(); ++index) {
    Bits column(products.size());
    for (std::size_t row = 0; row < products.size(); ++row) column.set(row, products[row].selects(feature_at(index)));
    by_column[column].push_back(feature_at(index));
  }
  Analysis analysis;
  for (const auto& [column, features] : by_column) {
    if (column.count() == products.size()) {
      analysis.core = features;
    } else if (!column.any()) {
      analysis.dead = features;
    } else if (features.size() > 1) {
      analysis.atomic_sets.push_back(features);
    }
  }
  std::ranges::sort(analysis.atomic_sets);
  return analysis;
}

TEST(Analysis, AgreesWithEnumeration) {
  Random random(2);
  for (int round = 0; round < 500; ++round) {
    SCOPED_TRACE(round);
    const FeatureModel model = testing::random_model(random, 1 + random.below(11));
    const Sample products = testing::all_products(model);
    const Analysis found = analyze(encode(model));
    ASSERT_EQ(found.is_void, products.empty());
    if (found.is_void) continue;
    const Analysis expected = analysis_by_enumeration(model, products);
    ASSERT_EQ(found.core, expected.core);
    ASSERT_EQ(found.dead, expected.dead);
    ASSERT_EQ(found.atomic_sets, expected.atomic_sets);
  }
}

TEST(ReducedModel, HasExactlyTheProductsOfTheFullModel) {
  Random random(3);
  for (int round = 0; round < 200; ++round) {
    const FeatureModel model = testing::random_model(random, 2 + random.below(9));
    const Sample products = testing::all_products(model);
    if (products.empty()) continue;
    const ReducedModel reduced(encode(model));
    Solver solver(reduced.cnf());
    Sample found;
    while (solver.solve()) {
      const Configuration product = solver.configuration();
      found.push_back(reduced.expand(product));
      ASSERT_EQ(reduced.reduce(found.back()), product);
      Clause other;
      for (std::size_t index = 0; index < product.size(); ++index) other.push_back(!product.literal(feature_at(index)));
      solver.add(other);
    }
    std::ranges::sort(found);
    ASSERT_EQ(found, products) << "round " << round;
  }
}

TEST(ProductSearch, FindsAProductExactlyWhenThereIsOne) {
  Random random(4);
  for (int round = 0; round < 300; ++round) {
    const FeatureModel model = testing::random_model(random, 3 + random.below(7));
    const Sample products = testing::all_products(model);
    ProductSearch search(encode(model));
    const auto any_literal = [&] { return Literal::from_code(random.below(2 * model.size())); };
    for (int query = 0; query < 10; ++query) {
      const Literal wanted = any_literal();
      const Interaction unwanted{{feature_at(1), random.chance(0.5)}, {feature_at(2), random.chance(0.5)}};
      const auto fits = [&](const Configuration& product) {
        return product.has(wanted) && !product.contains(unwanted);
      };
      const auto found = search.random_product(random, std::vector{wanted, search.forbidding(unwanted)});
      ASSERT_EQ(found.has_value(), std::ranges::any_of(products, fits)) << "round " << round;
      ASSERT_TRUE(!found || (fits(*found) && std::ranges::binary_search(products, *found))) << "round " << round;
    }
  }
}

}  // namespace
}  // namespace faultline
