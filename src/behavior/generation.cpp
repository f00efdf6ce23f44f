// Generates the suite that covers most risk within a budget. If tests are scarce, the greedy choice is optimal. If
// steps are, it is only a heuristic, so we try it with both costs and, for a small budget, an exact knapsack over good
// candidates, and keep the best.
#include "behavior/generation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "behavior/criterion_suite.hpp"
#include "behavior/greedy_suite.hpp"
#include "behavior/knapsack.hpp"
#include "behavior/position_graph.hpp"
#include "behavior/total.hpp"
#include "support/error.hpp"

namespace faultline::behavior {
namespace {

/// The greedy choice can waste the last test's worth of steps, which matters for a small budget. There, the best
/// tests of every length become the candidates of an exact knapsack.
std::optional<WeightedSuite> pack_small_budget(const BestRiskTable& best_risks, const TestTree& greedy,
                                               std::size_t steps) {
  constexpr std::size_t most_cells = 20'000'000;
  const std::size_t k = best_risks.horizon().k;
  if (steps * steps * (k + 3) > most_cells) return std::nullopt;
  TestTree candidates = grow_greedily(best_risks, SuiteCost::steps, {.steps = 3 * steps}, k);
  candidates.merge(greedy);
  for (std::size_t longest = 1; longest <= k; ++longest) {
    candidates.merge(grow_greedily(best_risks, SuiteCost::tests, {.steps = steps + 2 * longest}, longest));
  }
  return pack_steps(candidates, steps);
}

Suite riskiest_suite(const Behavior& behavior, Horizon horizon, const SuiteGoal& goal) {
  constexpr std::size_t most_edges = 3'000'000;
  constexpr std::size_t most_edge_visits = 100'000'000;
  SuiteLimits limits{.steps = goal.steps.value_or(most_generated_steps)};
  limits.tests = goal.tests.value_or(limits.tests);
  limits.weight = goal.weight.value_or(limits.weight) * (1 - 1e-13L);  // less the rounding of the sums
  horizon.k = std::clamp<std::size_t>(limits.steps, 1, horizon.k);

  PositionGraph graph(behavior, behavior.relevance().produced());
  explore(graph, behavior, horizon.k, std::min(most_edges, most_edge_visits / horizon.k));
  const BestRiskTable best_risks(graph, horizon);

  const bool steps_matter = goal.steps || !goal.tests;
  TestTree best = grow_greedily(best_risks, steps_matter ? SuiteCost::steps : SuiteCost::tests, limits, horizon.k);
  if (steps_matter) {
    TestTree by_tests = grow_greedily(best_risks, SuiteCost::tests, limits, horizon.k);
    const auto merit = [&](const TestTree& tree) {
      return std::pair(std::min(tree.weight(), limits.weight), limits.steps - tree.steps());
    };
    if (merit(by_tests) > merit(best)) best = std::move(by_tests);
  }
  if (goal.steps && best.weight() < limits.weight) {
    std::optional<WeightedSuite> packed = pack_small_budget(best_risks, best, *goal.steps);
    if (packed && packed->weight > best.weight() && packed->suite.size() <= limits.tests)
      return std::move(packed->suite);
  }
  return best.suite();
}

/// The riskiest tests that fit the budgets; the last may be shortened.
Suite within_budget(const TestPlan& plan, const SuiteGoal& goal) {
  Suite suite;
  std::size_t steps_left = goal.steps.value_or(most_generated_steps);
  for (const PlannedTest& planned : plan.tests) {
    if (steps_left == 0 || suite.size() == goal.tests) break;
    std::vector<ActionId>& actions = suite.emplace_back(planned.test).actions;
    actions.resize(std::min(actions.size(), steps_left));
    steps_left -= actions.size();
  }
  return suite;
}

}  // namespace

GeneratedSuite generate_tests(const Behavior& behavior, const Horizon& horizon, const SuiteGoal& goal) {
  check_horizon(horizon, largest_generated_k);
  if (goal.steps > most_generated_steps) {
    throw InputError(fmt::format("a generated suite has at most {} steps", most_generated_steps), "lower the budget");
  }
  Suite suite;
  bool reaches_goal = true;
  if (goal.criterion) {
    const TestPlan whole =
        prioritize(behavior, cover_criterion(behavior, *goal.criterion, horizon.k, most_generated_steps), horizon);
    suite = within_budget(whole, goal);
    reaches_goal = suite == whole.suite();
  } else {
    suite = riskiest_suite(behavior, horizon, goal);
  }
  TestPlan plan = prioritize(behavior, suite, horizon);
  for (std::size_t index = 0; index < plan.tests.size(); ++index)
    plan.tests[index].test.name = fmt::format("t{}", index + 1);
  if (goal.weight) reaches_goal = plan.weight() >= *goal.weight * (1 - 1e-12L);
  return {std::move(plan), reaches_goal};
}

}  // namespace faultline::behavior
