#include <algorithm>
#include <opencv2/core.hpp>
#include <opencv2/ml.hpp>

#include "false_pass/fitting.hpp"

namespace faultline::false_pass {
namespace {

NaiveBayes::Class fit_gaussians(std::span<const LabelledPoint> examples, bool positive) {
  cv::Mat points;
  for (const LabelledPoint& example : examples) {
    if (example.positive == positive) points.push_back(cv::Mat(example.point).reshape(1, 1));
  }
  NaiveBayes::Class kind{points.rows / static_cast<double>(examples.size())};
  for (int axis = 0; axis < points.cols; ++axis) {
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(points.col(axis), mean, deviation);
    kind.means.push_back(mean[0]);
    kind.variances.push_back(deviation[0] * deviation[0]);
  }
  return kind;
}

/// Appends the node and all below it. Returns its index.
std::size_t copy_subtree(const cv::ml::DTrees& trees, int index, Forest::Tree& tree) {
  const cv::ml::DTrees::Node& node = trees.getNodes()[index];
  const std::size_t at = tree.size();
  tree.push_back({.value = node.value});
  if (node.split < 0) return at;
  const cv::ml::DTrees::Split& split = trees.getSplits()[node.split];
  const std::size_t low = copy_subtree(trees, split.inversed ? node.right : node.left, tree);
  const std::size_t high = copy_subtree(trees, split.inversed ? node.left : node.right, tree);
  tree[at] = {static_cast<std::size_t>(split.varIdx), split.c, low, high};
  return at;
}

/// Each leaf's score is its class.
Forest grow(cv::ml::DTrees& trees, std::span<const LabelledPoint> examples) {
  cv::Mat points;
  cv::Mat labels;
  for (const LabelledPoint& example : examples) {
    points.push_back(cv::Mat(example.point).reshape(1, 1));
    labels.push_back(example.positive ? 1 : 0);
  }
  points.convertTo(points, CV_32F);
  trees.setCVFolds(0);
  trees.train(points, cv::ml::ROW_SAMPLE, labels);
  Forest forest;
  for (const int root : trees.getRoots()) copy_subtree(trees, root, forest.trees.emplace_back());
  return forest;
}

}  // namespace

// OpenCV's own Bayes classifier is not naive: it fits full covariance matrices.
NaiveBayes fit_naive_bayes(std::span<const LabelledPoint> examples) {
  NaiveBayes bayes{fit_gaussians(examples, false), fit_gaussians(examples, true)};
  const double largest =
      std::max(std::ranges::max(bayes.negative.variances), std::ranges::max(bayes.positive.variances));
  for (NaiveBayes::Class* kind : {&bayes.negative, &bayes.positive}) {
    for (double& variance : kind->variances) variance += 1e-9 * (largest > 0 ? largest : 1);
  }
  return bayes;
}

Forest fit_decision_tree(std::span<const LabelledPoint> examples) {
  const cv::Ptr<cv::ml::DTrees> trees = cv::ml::DTrees::create();
  trees->setMaxDepth(10);
  // CLAP wants 15 examples in a leaf. OpenCV can only refuse to split a node, so it gets room for two such leaves.
  trees->setMinSampleCount(29);
  Forest forest = grow(*trees, examples);

  // OpenCV keeps only a leaf's class, and a threshold needs its share of positives.
  Forest::Tree& tree = forest.trees.front();
  std::vector<double> positives(tree.size());
  std::vector<double> all(tree.size());
  for (const LabelledPoint& example : examples) {
    const std::size_t leaf = leaf_of(tree, example.point);
    positives[leaf] += example.positive ? 1 : 0;
    ++all[leaf];
  }
  for (std::size_t node = 0; node < tree.size(); ++node) {
    if (all[node] > 0) tree[node].value = positives[node] / all[node];
  }
  return forest;
}

Forest fit_random_forest(std::span<const LabelledPoint> examples, std::uint64_t seed) {
  const cv::Ptr<cv::ml::RTrees> trees = cv::ml::RTrees::create();
  trees->setMaxDepth(25);  // the most that OpenCV allows
  trees->setMinSampleCount(1);
  trees->setTermCriteria({cv::TermCriteria::COUNT, 100, 0});
  cv::theRNG() = cv::RNG(seed);
  return grow(*trees, examples);
}

}  // namespace faultline::false_pass
