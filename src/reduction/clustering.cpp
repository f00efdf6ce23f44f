#include "reduction/clustering.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/wording.hpp"

namespace faultline::reduction {
namespace {

// Chosen on BankAccount; docs/figures.md has the sweeps.
constexpr double default_merge_threshold = 0.05;
constexpr double default_radius = 0.025;

using Block = std::span<std::size_t>;

/// Halves at the median of the widest axis, as a k-d tree does.
std::vector<Block> cut_into_blocks(std::span<const WeightedPoint> points, Block all, std::size_t largest) {
  std::vector<Block> done;
  std::vector<Block> open{all};
  while (!open.empty()) {
    const Block block = open.back();
    open.pop_back();
    if (block.size() <= largest) {
      done.push_back(block);
      continue;
    }
    Moments moments;
    for (const std::size_t index : block) moments.add(points[index].at, 1);
    const Vector variance = moments.variance();
    const std::size_t axis = std::ranges::max_element(variance) - variance.begin();
    std::ranges::stable_sort(block, {}, [&](std::size_t index) { return points[index].at[axis]; });
    open.push_back(block.first(block.size() / 2));
    open.push_back(block.subspan(block.size() / 2));
  }
  return done;
}

Labels cluster_block(std::span<const WeightedPoint> block, std::size_t all, double unit, const ClusterOptions& options,
                     Random& random) {
  const auto size = static_cast<double>(block.size());
  const double wanted =
      options.clusters ? static_cast<double>(*options.clusters) * size / static_cast<double>(all) : std::sqrt(size);
  const auto clusters = static_cast<std::size_t>(std::clamp(std::round(wanted), 1.0, size));
  switch (options.clusterer) {
    case Clusterer::dbscan:
      return dbscan(block, unit * options.threshold.value_or(default_radius));
    case Clusterer::k_means:
      return k_means(block, clusters, random);
    case Clusterer::gaussian_mixture:
      return gaussian_mixture(block, clusters, random);
    default:
      return agglomerate(block, options.linkage, unit * options.threshold.value_or(default_merge_threshold));
  }
}

void renumber(Labels& labels) {
  Labels numbers(labels.size(), SIZE_MAX);
  std::size_t count = 0;
  for (std::size_t& label : labels) {
    if (numbers[label] == SIZE_MAX) numbers[label] = count++;
    label = numbers[label];
  }
}

}  // namespace

Clusterer clusterer_named(std::string_view name) {
  static const std::array<std::string, 4> names{"agglomerative", "dbscan", "k-means", "gaussian-mixture"};
  return static_cast<Clusterer>(choose("clusterer", name, names));
}

ClusterLinkage linkage_named(std::string_view name) {
  static const std::array<std::string, 4> names{"ward", "average", "complete", "single"};
  return static_cast<ClusterLinkage>(choose("linkage", name, names));
}

Labels cluster(std::span<const WeightedPoint> points, const ClusterOptions& options, std::uint64_t seed) {
  if (points.empty()) return {};
  const double unit = spread(points);
  Random random(seed);
  std::vector<std::size_t> indexes(points.size());
  std::iota(indexes.begin(), indexes.end(), 0);
  Labels labels(points.size());
  for (const Block block : cut_into_blocks(points, indexes, options.largest_block)) {
    std::vector<WeightedPoint> members;
    for (const std::size_t index : block) members.push_back(points[index]);
    const Labels inner = cluster_block(members, points.size(), unit, options, random);
    for (std::size_t at = 0; at < block.size(); ++at) labels[block[at]] = block[inner[at]];
  }
  renumber(labels);
  return labels;
}

}  // namespace faultline::reduction
