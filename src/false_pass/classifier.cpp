#include "false_pass/classifier.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace faultline::false_pass {
namespace {

double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

double score(const LinearClassifier& linear, const Point& point) {
  return logistic(std::inner_product(point.begin(), point.end(), linear.weights.begin(), linear.intercept));
}

double log_density(const NaiveBayes::Class& kind, const Point& point) {
  double sum = std::log(kind.prior);
  for (std::size_t axis = 0; axis < point.size(); ++axis) {
    const double offset = point[axis] - kind.means[axis];
    sum -= (offset * offset / kind.variances[axis] + std::log(kind.variances[axis])) / 2;
  }
  return sum;
}

double score(const NaiveBayes& bayes, const Point& point) {
  return logistic(log_density(bayes.positive, point) - log_density(bayes.negative, point));
}

double score(const NearestNeighbours& neighbours, const Point& point) {
  constexpr std::size_t voters = 3;
  std::vector<std::pair<double, std::size_t>> nearest;
  for (std::size_t index = 0; index < neighbours.examples.size(); ++index) {
    const Point& other = neighbours.examples[index].point;
    double distance = 0;
    for (std::size_t axis = 0; axis < point.size(); ++axis) distance += std::pow(point[axis] - other[axis], 2);
    if (nearest.size() == voters && distance >= nearest.back().first) continue;
    nearest.emplace_back(distance, index);
    std::ranges::sort(nearest);
    nearest.resize(std::min(nearest.size(), voters));
  }
  double votes = 0;
  for (const auto& [distance, index] : nearest) votes += neighbours.examples[index].positive ? 1 : 0;
  return votes / static_cast<double>(nearest.size());
}

double score(const Forest& forest, const Point& point) {
  double sum = 0;
  for (const Forest::Tree& tree : forest.trees) sum += tree[leaf_of(tree, point)].value;
  return sum / static_cast<double>(forest.trees.size());
}

}  // namespace

std::size_t leaf_of(const Forest::Tree& tree, const Point& point) {
  std::size_t at = 0;
  while (tree[at].low != 0) at = point[tree[at].axis] <= tree[at].value ? tree[at].low : tree[at].high;
  return at;
}

double score_of(const Classifier& classifier, const Point& point) {
  return std::visit([&](const auto& kind) { return score(kind, point); }, classifier);
}

}  // namespace faultline::false_pass
