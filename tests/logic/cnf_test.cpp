#include "logic/cnf.hpp"

#include <gtest/gtest.h>

#include "helpers/small_models.hpp"
#include "logic/solver.hpp"

namespace faultline {
namespace {

/// One configuration per solution, so that a free auxiliary variable would show as a repeat.
Sample solutions_of(const Cnf& cnf) {
  Solver solver(cnf);
  Sample found;
  while (solver.solve()) {
    found.push_back(solver.configuration());
    Clause other;
    for (std::size_t index = 0; index < cnf.variable_count; ++index) {
      other.emplace_back(feature_at(index), !solver.holds({feature_at(index), true}));
    }
    solver.add(other);
  }
  std::ranges::sort(found);
  return found;
}

TEST(Cnf, HasOneSolutionPerProduct) {
  Random random(1);
  for (int round = 0; round < 400; ++round) {
    FeatureModel model = testing::random_model(random, 2 + random.below(8));
    if (round % 2 == 0) model.constraints = {{testing::random_formula(random, model.size(), 4)}};
    ASSERT_EQ(solutions_of(encode(model)), testing::all_products(model)) << "round " << round;
  }
}

TEST(Cnf, EncodesAHugeAlternativeGroupInLinearSpace) {
  FeatureModel model = testing::free_model(301);
  model.root = feature_at(0);
  Group group{.least = 1, .most = 1};
  for (std::size_t index = 1; index < model.size(); ++index) group.children.push_back(feature_at(index));
  model.groups.push_back(group);
  const Cnf cnf = encode(model);
  EXPECT_LT(cnf.clauses.size(), 3000U);
  EXPECT_EQ(solutions_of(cnf).size(), 300U);
}

}  // namespace
}  // namespace faultline
