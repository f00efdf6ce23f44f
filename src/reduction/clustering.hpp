#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "model/random.hpp"
#include "reduction/points.hpp"

namespace faultline::reduction {

enum class Clusterer { agglomerative, dbscan, k_means, gaussian_mixture };
/// How far apart agglomerative clustering takes two clusters to be.
enum class ClusterLinkage { ward, average, complete, single };

/// Both ignore letter case, and throw InputError that lists the choices.
Clusterer clusterer_named(std::string_view name);
ClusterLinkage linkage_named(std::string_view name);

struct ClusterOptions {
  Clusterer clusterer = Clusterer::agglomerative;
  ClusterLinkage linkage = ClusterLinkage::ward;
  /// Where merging stops, or DBSCAN's radius. Its unit is the points' spread, so it holds for any embedding.
  std::optional<double> threshold;
  /// For k-means and the mixture; by default the square root of the number of points.
  std::optional<std::size_t> clusters;
  /// More points are cut into blocks of neighbours, which are clustered apart, so that time and memory stay linear.
  std::size_t largest_block = 10'000;
};

/// Clusters are numbered from 0 in the order of their first points.
Labels cluster(std::span<const WeightedPoint> points, const ClusterOptions& options, std::uint64_t seed);

// The methods behind `cluster`. Each needs at least one point, and gives labels below the number of points.

/// Merges the two nearest clusters while they are closer than the threshold.
Labels agglomerate(std::span<const WeightedPoint> points, ClusterLinkage linkage, double threshold);

/// Ester et al. A point is a core if those within the radius weigh at least 5. Noise points are clusters of their own.
Labels dbscan(std::span<const WeightedPoint> points, double radius);

/// Lloyd's iteration from a k-means++ start.
Labels k_means(std::span<const WeightedPoint> points, std::size_t clusters, Random& random);

/// Expectation maximisation with diagonal covariances, from the clusters of k-means.
Labels gaussian_mixture(std::span<const WeightedPoint> points, std::size_t clusters, Random& random);

}  // namespace faultline::reduction
