#include "logic/product_space.hpp"

#include <gtest/gtest.h>

#include "helpers/small_models.hpp"

namespace faultline::testing {
namespace {

TEST(ProductSpace, HoldsExactlyTheProducts) {
  Random random(3);
  for (int round = 0; round < 200; ++round) {
    const FeatureModel model = random_model(random, 9);
    const ProductSpace space(model);
    ProductSet listed;
    for (const Configuration& product : all_products(model)) listed |= space.only(product);
    ASSERT_EQ(listed, space.products());
    ASSERT_TRUE(listed.empty() || space.contains(listed, space.member(listed)));
  }
}

}  // namespace
}  // namespace faultline::testing
