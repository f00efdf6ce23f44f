#pragma once

#include <optional>

#include "behavior/criteria.hpp"
#include "behavior/test_plan.hpp"

namespace faultline::behavior {

inline constexpr std::size_t largest_generated_k = 1000;
inline constexpr std::size_t most_generated_steps = 1'000'000;

/// What a generated suite is for. The budgets also cut a suite for a weight or a criterion short.
struct SuiteGoal {
  std::optional<std::size_t> steps;  ///< actions in all tests together
  std::optional<std::size_t> tests;
  std::optional<RiskSum> weight;  ///< the absolute coverage at which to stop
  std::optional<Criterion> criterion;
};

struct GeneratedSuite {
  TestPlan plan;
  bool reaches_goal = true;  ///< false if a budget or limit ended it before the weight or criterion was reached
};

/// The suite with the most risk covered that the goal allows, riskiest test first, named t1, t2 and so on. Without a
/// budget it has at most `most_generated_steps` steps. Throws InputError for a horizon or budget past the limits.
GeneratedSuite generate_tests(const Behavior& behavior, const Horizon& horizon, const SuiteGoal& goal);

}  // namespace faultline::behavior
