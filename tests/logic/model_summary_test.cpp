#include "logic/model_summary.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "helpers/small_models.hpp"
#include "logic/product_count.hpp"
#include "support/error.hpp"

namespace faultline::testing {
namespace {

std::vector<FeatureId> false_optional_by_trial(const FeatureModel& model, const Sample& products) {
  std::vector<FeatureId> found;
  for (const Group& group : model.groups) {
    for (const FeatureId child : group.children) {
      const auto has_child = [&](const Configuration& product) { return product.selects(child); };
      const auto follows = [&](const Configuration& product) {
        return has_child(product) == product.selects(group.parent);
      };
      if (group.least < group.children.size() && std::ranges::any_of(products, has_child) &&
          std::ranges::all_of(products, follows)) {
        found.push_back(child);
      }
    }
  }
  return found;
}

TEST(ModelSummary, AgreesWithEnumerationAndExplainsEveryAnomaly) {
  Random random(2);
  for (int round = 0; round < 200; ++round) {
    const FeatureModel model = random_model(random, 9);
    const Sample products = all_products(model);
    const ModelSummary summary = summarize(model, {.count = true, .most_explained = model.size()});
    ASSERT_EQ(summary.products, std::to_string(products.size()));
    ASSERT_EQ(summary.false_optional, false_optional_by_trial(model, products));
    ASSERT_EQ(summary.anomalies.size(),
              products.empty() ? 1 : summary.analysis.dead.size() + summary.false_optional.size());
    for (const Anomaly& anomaly : summary.anomalies) ASSERT_FALSE(anomaly.reasons.empty());
  }
}

TEST(ProductCount, ExceedsMachineWordsAndStopsAtItsLimit) {
  Cnf cnf = encode(free_model(100));
  EXPECT_EQ(count_products(cnf), "1267650600228229401496703205376");
  for (std::size_t index = 1; index < 100; ++index) {
    cnf.clauses.push_back({{feature_at(index - 1), false}, {feature_at(index), false}});
  }
  EXPECT_EQ(count_products(cnf), "927372692193078999176");  // the 102nd Fibonacci number
  EXPECT_THROW(count_products(cnf, 10), UnfinishedError);
}

}  // namespace
}  // namespace faultline::testing
