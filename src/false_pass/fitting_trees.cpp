// Grows decision trees as CART does: each node is split at the input and threshold that best separate the two classes,
// by Gini's impurity. One deep tree fits the noise of its examples. A random forest (Breiman, 2001) grows many, each
// from its own random draw of the examples and with only a few random inputs to choose from at each node. Their errors
// then differ, and cancel in the vote.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "false_pass/fitting.hpp"
#include "model/random.hpp"

namespace faultline::false_pass {
namespace {

/// The examples that reach a node. One may be there several times.
using NodeExamples = std::span<const LabelledPoint*>;

struct TreeSettings {
  std::size_t depth = 0;
  std::size_t least_to_split = 2;  ///< examples
  std::size_t axes_tried = 0;      ///< for each split
  bool votes = false;              ///< a leaf's score is its majority, and not its share of positives
};

struct TreeSplit {
  std::size_t axis = 0;
  double threshold = 0;
  double impurity = 0;  ///< of both sides together
};

/// Gini's impurity, weighted by the number of examples, and halved.
double impurity_of(double positives, double count) { return positives * (count - positives) / count; }

/// Sorts the examples along the axis. Nothing if they all have one value there.
std::optional<TreeSplit> best_split_along(std::size_t axis, NodeExamples examples, double positives) {
  std::sort(examples.begin(), examples.end(),
            [axis](const LabelledPoint* a, const LabelledPoint* b) { return a->point[axis] < b->point[axis]; });
  std::optional<TreeSplit> best;
  double low_positives = 0;
  for (std::size_t low = 1; low < examples.size(); ++low) {
    low_positives += examples[low - 1]->positive ? 1 : 0;
    const double below = examples[low - 1]->point[axis];
    const double above = examples[low]->point[axis];
    if (below == above) continue;
    const double impurity = impurity_of(low_positives, static_cast<double>(low)) +
                            impurity_of(positives - low_positives, static_cast<double>(examples.size() - low));
    // The middle of two neighbouring doubles may round to the upper one.
    const double middle = (below + above) / 2;
    if (!best || impurity < best->impurity) best = {axis, middle < above ? middle : below, impurity};
  }
  return best;
}

class TreeGrower {
 public:
  TreeGrower(const TreeSettings& settings, std::size_t axes, std::uint64_t seed)
      : settings_(settings), axes_(axes), random_(seed) {
    std::iota(axes_.begin(), axes_.end(), 0);
  }

  Forest::Tree grow(NodeExamples examples) && {
    add_subtree(examples, 0);
    return std::move(tree_);
  }

 private:
  /// An axis along which the examples do not differ does not count as tried.
  std::optional<TreeSplit> best_split(NodeExamples examples, double positives) {
    if (settings_.axes_tried < axes_.size()) random_.shuffle(axes_);
    std::optional<TreeSplit> best;
    std::size_t tried = 0;
    for (const std::size_t axis : axes_) {
      const std::optional<TreeSplit> split = best_split_along(axis, examples, positives);
      if (!split) continue;
      if (!best || split->impurity < best->impurity) best = split;
      if (++tried == settings_.axes_tried) break;
    }
    return best;
  }

  /// Appends a node and all below it. Returns its index.
  std::size_t add_subtree(NodeExamples examples, std::size_t depth) {
    const auto positives = static_cast<double>(std::ranges::count_if(examples, &LabelledPoint::positive));
    const double share = positives / static_cast<double>(examples.size());
    const double vote = share > 0.5 ? 1 : 0;
    const std::size_t at = tree_.size();
    tree_.push_back({.value = settings_.votes ? vote : share});
    if (share == 0 || share == 1 || depth == settings_.depth || examples.size() < settings_.least_to_split) return at;
    const std::optional<TreeSplit> split = best_split(examples, positives);
    if (!split) return at;

    const auto goes_low = [&](const LabelledPoint* example) { return example->point[split->axis] <= split->threshold; };
    const auto middle = std::partition(examples.begin(), examples.end(), goes_low);
    const std::size_t low = add_subtree({examples.begin(), middle}, depth + 1);
    const std::size_t high = add_subtree({middle, examples.end()}, depth + 1);
    tree_[at] = {split->axis, split->threshold, low, high};
    return at;
  }

  TreeSettings settings_;
  std::vector<std::size_t> axes_;
  Random random_;
  Forest::Tree tree_;
};

}  // namespace

Forest fit_decision_tree(std::span<const LabelledPoint> examples) {
  const std::size_t axes = examples.front().point.size();
  std::vector<const LabelledPoint*> all;
  all.reserve(examples.size());
  for (const LabelledPoint& example : examples) all.push_back(&example);
  return {{TreeGrower({.depth = 10, .least_to_split = 30, .axes_tried = axes}, axes, default_seed).grow(all)}};
}

Forest fit_random_forest(std::span<const LabelledPoint> examples, std::uint64_t seed) {
  constexpr std::size_t tree_count = 100;
  const std::size_t axes = examples.front().point.size();
  const TreeSettings settings{
      .depth = 25, .axes_tried = static_cast<std::size_t>(std::lround(std::sqrt(axes))), .votes = true};
  Random random(seed);
  Forest forest;
  std::vector<const LabelledPoint*> drawn(examples.size());
  while (forest.trees.size() < tree_count) {
    for (const LabelledPoint*& example : drawn) example = &examples[random.below(examples.size())];
    forest.trees.push_back(TreeGrower(settings, axes, random.next()).grow(drawn));
  }
  return forest;
}

}  // namespace faultline::false_pass
