// The nearest-neighbour chain (Müllner, "Modern hierarchical, agglomerative clustering algorithms", 2011): follow
// nearest neighbours until two clusters are each other's, and merge those. For these linkages a merge never brings a
// cluster nearer to a third, so the result is that of always merging the nearest pair, in quadratic time.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "reduction/clustering.hpp"

namespace faultline::reduction {
namespace {

/// Ward's distance follows from centres and weights, so it needs no table.
class WardDistances {
 public:
  explicit WardDistances(std::span<const WeightedPoint> points) : clusters_(points.begin(), points.end()) {}

  /// Squared.
  [[nodiscard]] float between(std::size_t a, std::size_t b) const {
    const WeightedPoint& one = clusters_[a];
    const WeightedPoint& other = clusters_[b];
    return static_cast<float>(2 * one.weight * other.weight / (one.weight + other.weight)) *
           squared_distance(one.at, other.at);
  }

  void merge(std::size_t kept, std::size_t gone, std::span<const std::size_t> /*others*/) {
    Moments both;
    for (const std::size_t part : {kept, gone}) both.add(clusters_[part].at, clusters_[part].weight);
    clusters_[kept] = {both.mean(), both.weight()};
  }

 private:
  std::vector<WeightedPoint> clusters_;
};

/// The other linkages, by Lance and Williams's updates of a triangular table.
class TabledDistances {
 public:
  TabledDistances(std::span<const WeightedPoint> points, ClusterLinkage linkage) : linkage_(linkage) {
    table_.reserve(points.size() * (points.size() - 1) / 2);
    for (std::size_t row = 0; row < points.size(); ++row) {
      weights_.push_back(static_cast<float>(points[row].weight));
      for (const WeightedPoint& other : points.first(row))
        table_.push_back(std::sqrt(squared_distance(points[row].at, other.at)));
    }
  }

  [[nodiscard]] float between(std::size_t a, std::size_t b) const { return table_[cell(a, b)]; }

  void merge(std::size_t kept, std::size_t gone, std::span<const std::size_t> others) {
    const float share = weights_[gone] / (weights_[kept] + weights_[gone]);
    weights_[kept] += weights_[gone];
    for (const std::size_t other : others) {
      if (other == kept) continue;
      float& distance = table_[cell(kept, other)];
      const float from_gone = between(gone, other);
      if (linkage_ == ClusterLinkage::average) {
        distance += share * (from_gone - distance);
      } else {
        distance = linkage_ == ClusterLinkage::single ? std::min(distance, from_gone) : std::max(distance, from_gone);
      }
    }
  }

 private:
  static std::size_t cell(std::size_t a, std::size_t b) {
    return std::max(a, b) * (std::max(a, b) - 1) / 2 + std::min(a, b);
  }

  ClusterLinkage linkage_;
  std::vector<float> table_;
  std::vector<float> weights_;
};

template <typename Distances>
Labels follow_chains(std::size_t count, Distances distances, double threshold) {
  Labels merged_into(count);
  std::iota(merged_into.begin(), merged_into.end(), 0);
  std::vector<std::size_t> active = merged_into;
  std::vector<std::size_t> chain;
  while (!active.empty()) {
    if (chain.empty()) chain.push_back(active.back());
    const std::size_t last = chain.back();
    // The one before wins ties, or the chain could run in a circle.
    std::size_t nearest = chain.size() > 1 ? chain[chain.size() - 2] : last;
    const std::size_t before = nearest;
    float least = nearest == last ? std::numeric_limits<float>::infinity() : distances.between(last, nearest);
    for (const std::size_t other : active) {
      const float distance = other == last ? least : distances.between(last, other);
      if (distance < least) nearest = other;
      least = std::min(least, distance);
    }
    if (least >= threshold) {
      std::erase(active, last);
      chain.pop_back();
    } else if (nearest == before) {
      const auto [kept, gone] = std::minmax(last, nearest);
      std::erase(active, gone);
      distances.merge(kept, gone, active);
      merged_into[gone] = kept;
      chain.resize(chain.size() - 2);
    } else {
      // Only rounding can make a cluster on the chain the nearest again.
      chain.erase(std::ranges::find(chain, nearest), chain.end());
      chain.push_back(nearest);
    }
  }
  for (std::size_t& label : merged_into) label = merged_into[label];
  return merged_into;
}

}  // namespace

Labels agglomerate(std::span<const WeightedPoint> points, ClusterLinkage linkage, double threshold) {
  if (linkage == ClusterLinkage::ward)
    return follow_chains(points.size(), WardDistances(points), threshold * threshold);
  return follow_chains(points.size(), TabledDistances(points, linkage), threshold);
}

}  // namespace faultline::reduction
