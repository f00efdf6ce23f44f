#pragma once

#include "model/random.hpp"
#include "reduction/clustering.hpp"

// Each labels at least one point with numbers below the number of points.
namespace faultline::reduction {

/// Merges the two nearest clusters while they are closer than the threshold.
Labels agglomerate(std::span<const WeightedPoint> points, ClusterLinkage linkage, double threshold);

/// Ester et al. A point is a core if those within the radius weigh at least 5. Noise points are clusters of their own.
Labels dbscan(std::span<const WeightedPoint> points, double radius);

/// Lloyd's iteration from a k-means++ start.
Labels k_means(std::span<const WeightedPoint> points, std::size_t clusters, Random& random);

/// Expectation maximisation with diagonal covariances, from the clusters of k-means.
Labels gaussian_mixture(std::span<const WeightedPoint> points, std::size_t clusters, Random& random);

}  // namespace faultline::reduction
