#include "false_pass/fitting.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/random.hpp"

namespace faultline::testing {

using namespace false_pass;
namespace {

using Examples = std::vector<LabelledPoint>;

/// Classes that overlap, on a grid so coarse that some points coincide. The first two examples are of both classes.
Examples overlapping_examples(Random& random, std::size_t count, std::size_t axes) {
  Examples examples(count, {Point(axes)});
  for (std::size_t at = 0; at < count; ++at) {
    for (double& value : examples[at].point) value = static_cast<double>(random.below(9)) / 4;
    examples[at].positive = at < 2 ? at == 0 : random.chance(0.1 + 0.4 * examples[at].point[0]);
  }
  return examples;
}

double signed_margin(const LinearClassifier& linear, const LabelledPoint& example) {
  const double sum =
      std::inner_product(linear.weights.begin(), linear.weights.end(), example.point.begin(), linear.intercept);
  return example.positive ? sum : -sum;
}

double svm_cost(const LinearClassifier& linear, const Examples& examples) {
  double cost = std::inner_product(linear.weights.begin(), linear.weights.end(), linear.weights.begin(), 0.0) / 2;
  for (const LabelledPoint& example : examples) cost += std::max(0.0, 1 - signed_margin(linear, example));
  return cost;
}

/// The least value of a convex function between -20 and 20, by ternary search.
template <typename Function>
double convex_minimum(Function function) {
  double low = -20;
  double high = 20;
  while (high - low > 1e-6) {
    const double third = (high - low) / 3;
    function(low + third) < function(high - third) ? high -= third : low += third;
  }
  return function(low);
}

double gini_after_split(const Examples& examples, std::size_t axis, double threshold) {
  double sum = 0;
  for (const bool low : {false, true}) {
    double count = 0;
    double positives = 0;
    for (const auto& [point, positive] : examples) {
      if ((point[axis] <= threshold) != low) continue;
      ++count;
      positives += positive ? 1 : 0;
    }
    if (count > 0) sum += count * (1 - std::pow(positives / count, 2) - std::pow(1 - positives / count, 2));
  }
  return sum;
}

void expect_best_splits(const Forest::Tree& tree, std::size_t at, const Examples& examples) {
  const Forest::Node& node = tree[at];
  const auto positives = std::ranges::count_if(examples, &LabelledPoint::positive);
  if (node.low == 0) {
    EXPECT_DOUBLE_EQ(node.value, static_cast<double>(positives) / static_cast<double>(examples.size()));
    EXPECT_TRUE(examples.size() < 30 || positives == 0 || positives == std::ssize(examples));
    return;
  }
  EXPECT_GE(examples.size(), 30U);
  const double chosen = gini_after_split(examples, node.axis, node.value);
  Examples low;
  Examples high;
  for (const LabelledPoint& example : examples) {
    for (std::size_t axis = 0; axis < example.point.size(); ++axis) {
      EXPECT_LE(chosen, gini_after_split(examples, axis, example.point[axis]) + 1e-9);
    }
    (example.point[node.axis] <= node.value ? low : high).push_back(example);
  }
  expect_best_splits(tree, node.low, low);
  expect_best_splits(tree, node.high, high);
}

TEST(Fitting, TheSvmsMarginLiesMidwayWhicheverClassComesFirst) {
  for (const bool first : {false, true}) {
    const LinearClassifier svm = fit_svm(std::vector<LabelledPoint>{{{10}, first}, {{14}, !first}, {{20}, !first}});
    EXPECT_NEAR(svm.weights[0], first ? -0.5 : 0.5, 1e-3);
    EXPECT_NEAR(score_of(svm, {12}), 0.5, 1e-3);
  }
}

TEST(Fitting, LogisticRegressionLeavesItsInterceptUnpenalised) {
  const std::vector<LabelledPoint> three_to_one{{{0}, false}, {{0}, true}, {{0}, true}, {{0}, true}};
  EXPECT_NEAR(score_of(fit_logistic_regression(three_to_one), {0}), 0.75, 2e-3);
}

TEST(Fitting, TheSvmReachesTheLeastCostThatASearchFinds) {
  Random random(1);
  for (int round = 0; round < 10; ++round) {
    const Examples examples = overlapping_examples(random, 2 + random.below(20), 1);
    const double least = convex_minimum([&](double weight) {
      return convex_minimum([&](double intercept) { return svm_cost({{weight}, intercept}, examples); });
    });
    EXPECT_NEAR(svm_cost(fit_svm(examples), examples), least, 1e-3) << round;
  }
}

TEST(Fitting, NoClassifierNearTheSvmCostsLess) {
  Random random(2);
  const Examples examples = overlapping_examples(random, 100, 4);
  const LinearClassifier svm = fit_svm(examples);
  const double cost = svm_cost(svm, examples);
  for (int round = 0; round < 1000; ++round) {
    const double reach = std::pow(0.1, round % 4);
    LinearClassifier other = svm;
    for (double& weight : other.weights) weight += reach * (random.real() - 0.5);
    other.intercept += reach * (random.real() - 0.5);
    ASSERT_LT(cost, svm_cost(other, examples) + 1e-3) << round;
  }
}

TEST(Fitting, LogisticRegressionEndsWhereItsGradientIsZero) {
  Random random(3);
  for (int round = 0; round < 10; ++round) {
    const Examples examples = overlapping_examples(random, 2 + random.below(100), 3);
    const LinearClassifier fitted = fit_logistic_regression(examples);
    Point gradient = fitted.weights;
    for (const auto& [point, positive] : examples) {
      const double error = score_of(fitted, point) - (positive ? 1 : 0);
      for (std::size_t axis = 0; axis < point.size(); ++axis) gradient[axis] += error * point[axis];
    }
    EXPECT_THAT(gradient, ::testing::Each(::testing::DoubleNear(0, 1e-5))) << round;
  }
}

TEST(Fitting, NaiveBayesHasTheShareMeanAndVarianceOfEachClass) {
  const NaiveBayes bayes = fit_naive_bayes(Examples{{{1}, true}, {{5}, true}, {{6}, true}, {{2}, false}});
  EXPECT_DOUBLE_EQ(bayes.positive.prior, 0.75);
  EXPECT_DOUBLE_EQ(bayes.positive.means[0], 4);
  EXPECT_NEAR(bayes.positive.variances[0], 14.0 / 3, 1e-6);
  EXPECT_DOUBLE_EQ(bayes.negative.means[0], 2);
  EXPECT_GT(bayes.negative.variances[0], 0);
}

TEST(Fitting, EachSplitOfTheDecisionTreeIsTheBestOfAll) {
  Random random(4);
  for (int round = 0; round < 5; ++round) {
    const Examples examples = overlapping_examples(random, 100, 3);
    expect_best_splits(fit_decision_tree(examples).trees.at(0), 0, examples);
  }
}

TEST(Fitting, ATreeSeparatesNeighbouringNumbers) {
  const double below = std::nextafter(1.0, 0.0);
  Examples examples(20, {{below}, false});
  examples.resize(40, {{1.0}, true});
  const Forest tree = fit_decision_tree(examples);
  EXPECT_EQ(score_of(tree, {below}), 0);
  EXPECT_EQ(score_of(tree, {1.0}), 1);
}

TEST(Fitting, TheForestLearnsAnExclusiveOrBesideAConstantInput) {
  Random random(5);
  Examples examples(200);
  for (auto& [point, positive] : examples) {
    point = {random.real(), random.real(), 1};
    positive = (point[0] < 0.5) != (point[1] < 0.5);
  }
  const Forest forest = fit_random_forest(examples, 1);
  EXPECT_EQ(forest.trees.size(), 100U);
  for (const double x : {0.25, 0.75}) {
    for (const double y : {0.25, 0.75}) EXPECT_NEAR(score_of(forest, {x, y, 1}), x == y ? 0 : 1, 0.2);
  }
}

TEST(Fitting, ExamplesThatDifferOnlyInTheirClassGiveAnUndecidedScore) {
  Examples examples(20, {{0.1, 0.7}, false});
  examples.resize(40, {{0.1, 0.7}, true});
  for (const Classifier& fitted :
       std::vector<Classifier>{fit_svm(examples), fit_logistic_regression(examples), fit_naive_bayes(examples),
                               fit_decision_tree(examples), fit_random_forest(examples, 1)}) {
    EXPECT_NEAR(score_of(fitted, {0.1, 0.7}), 0.5, 0.2) << fitted.index();
  }
}

}  // namespace
}  // namespace faultline::testing
