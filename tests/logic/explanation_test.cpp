#include "logic/explanation.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "helpers/refusal.hpp"
#include "helpers/small_models.hpp"

namespace faultline::testing {
namespace {

TEST(Explanation, NamesConstraintsThatSufficeAndOfWhichNoneCanBeDropped) {
  Random random(1);
  std::size_t explained = 0;
  for (int round = 0; round < 200; ++round) {
    FeatureModel model = free_model(5);
    for (std::size_t line = 1; line <= 6; ++line) model.constraints.push_back({random_formula(random, 5, 2), line});
    const Interaction wanted = literals(model, "F0");
    const auto possible = [&](const std::vector<Reason>& reasons) {
      FeatureModel part = free_model(5);
      for (const Reason& reason : reasons) part.constraints.push_back(model.constraints[reason.line - 1]);
      return std::ranges::any_of(all_products(part), [&](const auto& product) { return product.contains(wanted); });
    };
    const std::vector<Reason> reasons = Explainer(model).why_impossible(wanted);
    ASSERT_EQ(reasons.empty(), Solver(encode(model)).solve(wanted));
    ASSERT_EQ(reasons.empty(), possible(reasons));
    for (std::size_t dropped = 0; dropped < reasons.size(); ++dropped) {
      std::vector<Reason> fewer = reasons;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(dropped));
      ASSERT_TRUE(possible(fewer));
    }
    explained += reasons.size() > 1 ? 1 : 0;
  }
  EXPECT_GT(explained, 30);
}

TEST(Explanation, AVoidModelIsRefusedWithTheRulesAtFault) {
  FeatureModel model;
  model.file = "m.uvl";
  model.root = model.add({.name = "R", .line = 2});
  model.groups.push_back(
      {*model.root, {model.add({.name = "A", .line = 4}), model.add({.name = "B", .line = 5})}, 2, 2});
  EXPECT_EQ(refusal([&] { require_products(model); }), "accepted");
  model.constraints.push_back({Formula::of(literals(model, "!B")), 7});
  EXPECT_THAT(
      refusal([&] { require_products(model); }),
      ::testing::HasSubstr("m.uvl:2: R is the root\n    m.uvl:5: B is a mandatory child of R\n    m.uvl:7: !B\n"));
}

}  // namespace
}  // namespace faultline::testing
