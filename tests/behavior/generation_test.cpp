#include "behavior/generation.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "behavior/test_validity.hpp"
#include "enumeration.hpp"
#include "model/validity.hpp"

namespace faultline::testing {

using namespace behavior;
namespace {

std::size_t steps_of(const Suite& suite) {
  std::size_t steps = 0;
  for (const ActionTest& test : suite) steps += test.actions.size();
  return steps;
}

/// Tries every suite within both budgets that adds candidates from `first` on.
double best_by_trial(const std::map<Sequence, double>& weights, std::map<Sequence, double>::const_iterator first,
                     Suite& suite, std::size_t steps, std::size_t tests) {
  double best = sum_of(weights, suite);
  for (auto candidate = first; tests > 0 && candidate != weights.end(); ++candidate) {
    if (candidate->first.size() > steps) continue;
    suite.push_back({.actions = candidate->first});
    best =
        std::max(best, best_by_trial(weights, std::next(candidate), suite, steps - candidate->first.size(), tests - 1));
    suite.pop_back();
  }
  return best;
}

double optimum(const std::map<Sequence, double>& weights, std::size_t steps, std::size_t tests) {
  Suite suite;
  return best_by_trial(weights, weights.begin(), suite, steps, tests);
}

void expect_runnable(const RandomLine& line, const TestPlan& plan) {
  for (const Configuration& product : plan.products) EXPECT_FALSE(find_violation(line.model, product));
  for (const PlannedTest& planned : plan.tests)
    EXPECT_TRUE(find_path(line.system, planned.test, plan.products.at(planned.product)));
}

TEST(Generation, IsWithinFivePercentOfTheOptimumForStepsAndOptimalForTests) {
  Random random(4);
  for (int round = 0; round < 80 && !HasFailure(); ++round) {
    const RandomLine line = random_line(random);
    const Horizon horizon{3, random.chance(0.5) ? 1 : 0.6};
    const auto weights = enumerate_sequences(line.model, line.system, line.production, horizon);
    const Behavior behavior(line.model, line.system, line.production);

    const std::size_t steps = 2 + random.below(7);
    const TestPlan by_steps = generate_tests(behavior, horizon, {.steps = steps}).plan;
    EXPECT_LE(steps_of(by_steps.suite()), steps);
    EXPECT_NEAR(by_steps.weight(), sum_of(weights, by_steps.suite()), 1e-9);
    EXPECT_GE(by_steps.weight(), 0.95 * optimum(weights, steps, steps));
    expect_runnable(line, by_steps);

    const TestPlan by_tests = generate_tests(behavior, horizon, {.tests = 2}).plan;
    EXPECT_LE(by_tests.tests.size(), 2);
    EXPECT_NEAR(by_tests.weight(), optimum(weights, 6, 2), 1e-9);
  }
}

TEST(Generation, ReachesAWantedCoverageOrSaysThatItDidNot) {
  Random random(5);
  for (int round = 0; round < 60; ++round) {
    const RandomLine line = random_line(random);
    const auto weights = enumerate_sequences(line.model, line.system, line.production, {4});
    const Behavior behavior(line.model, line.system, line.production);
    for (const double share : {0.6, 1.0}) {
      const double wanted = share * sum_of(weights);
      const GeneratedSuite generated = generate_tests(behavior, {4}, {.weight = wanted});
      ASSERT_TRUE(generated.reaches_goal);
      ASSERT_GE(sum_of(weights, generated.plan.suite()), wanted - 1e-9);
      ASSERT_EQ(generate_tests(behavior, {4}, {.steps = 1, .weight = wanted}).reaches_goal,
                optimum(weights, 1, 1) >= wanted - 1e-9);
    }
  }
}

TEST(Generation, MeetsEachSyntacticCriterionAsFarAsAnyProductCan) {
  Random random(6);
  for (int round = 0; round < 150 && !HasFailure(); ++round) {
    const RandomLine line = random_line(random);
    const Behavior behavior(line.model, line.system, line.production);
    for (const Criterion criterion : {Criterion::states, Criterion::transitions, Criterion::pairs}) {
      TestPlan plan = generate_tests(behavior, {3}, {.criterion = criterion}).plan;
      expect_runnable(line, plan);
      // A product that has no action at all passes its silent transitions in the empty test only.
      plan.tests.emplace_back();
      EXPECT_EQ(covered_parts(behavior, plan.suite()).count(criterion), feasible_parts(behavior).count(criterion));
    }
    auto weights = enumerate_sequences(line.model, line.system, line.production, {3});
    for (auto& [sequence, weight] : weights) weight = 1;
    EXPECT_EQ(sum_of(weights, generate_tests(behavior, {3}, {.criterion = Criterion::paths}).plan.suite()),
              weights.size());
  }
}

TEST(Prioritization, PutsNextTheTestThatAddsTheMost) {
  Random random(7);
  for (int round = 0; round < 100 && !HasFailure(); ++round) {
    const RandomLine line = random_line(random);
    const auto weights = enumerate_sequences(line.model, line.system, line.production, {4});
    const Suite suite = random_suite(random, weights, 6);
    const TestPlan plan = prioritize(Behavior(line.model, line.system, line.production), suite, {4});
    EXPECT_TRUE(std::ranges::is_permutation(plan.suite(), suite));
    expect_runnable(line, plan);
    Suite done;
    for (const PlannedTest& planned : plan.tests) {
      const double before = sum_of(weights, done);
      done.emplace_back();
      for (const ActionTest& other : suite) {
        done.back() = other;
        EXPECT_LE(sum_of(weights, done) - before, planned.gain + 1e-9);
      }
      done.back() = planned.test;
      EXPECT_NEAR(sum_of(weights, done) - before, planned.gain, 1e-9);
    }
  }
}

}  // namespace
}  // namespace faultline::testing
