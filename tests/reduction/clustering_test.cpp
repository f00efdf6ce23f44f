#include "reduction/clustering.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "model/random.hpp"
#include "support/error.hpp"

namespace faultline {

using namespace reduction;
namespace {

using Members = std::vector<WeightedPoint>;

std::vector<WeightedPoint> scattered(std::size_t count, Random& random) {
  std::vector<WeightedPoint> points(count);
  for (WeightedPoint& point : points) {
    for (std::size_t axis = 0; axis < 3; ++axis) point.at[axis] = static_cast<float>(random.real());
    point.weight = static_cast<double>(1 + random.below(3));
  }
  return points;
}

double squared_error(const Members& members) {
  const double weight = std::accumulate(members.begin(), members.end(), 0.0,
                                        [](double sum, const WeightedPoint& point) { return sum + point.weight; });
  return weight * std::pow(spread(members), 2);
}

/// By each linkage's definition.
double apart(const Members& a, const Members& b, ClusterLinkage linkage) {
  if (linkage == ClusterLinkage::ward) {
    Members both = a;
    both.insert(both.end(), b.begin(), b.end());
    return std::sqrt(2 * (squared_error(both) - squared_error(a) - squared_error(b)));
  }
  std::vector<double> distances;
  for (const WeightedPoint& one : a) {
    for (const WeightedPoint& other : b) {
      distances.insert(distances.end(), static_cast<std::size_t>(one.weight * other.weight),
                       std::sqrt(squared_distance(one.at, other.at)));
    }
  }
  if (linkage == ClusterLinkage::single) return std::ranges::min(distances);
  if (linkage == ClusterLinkage::complete) return std::ranges::max(distances);
  return std::accumulate(distances.begin(), distances.end(), 0.0) / static_cast<double>(distances.size());
}

Labels merge_nearest_pairs(const std::vector<WeightedPoint>& points, ClusterLinkage linkage, double threshold) {
  Labels labels(points.size());
  std::iota(labels.begin(), labels.end(), 0);
  for (;;) {
    std::vector<Members> clusters(std::ranges::max(labels) + 1);
    for (std::size_t at = 0; at < points.size(); ++at) clusters[labels[at]].push_back(points[at]);
    std::tuple<double, std::size_t, std::size_t> nearest{threshold, 0, 0};
    for (std::size_t a = 0; a < clusters.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) nearest = std::min(nearest, {apart(clusters[a], clusters[b], linkage), a, b});
    }
    const auto [distance, gone, kept] = nearest;
    if (gone == kept) return labels;
    for (std::size_t& label : labels) label = label == gone ? kept : label - (label > gone ? 1 : 0);
  }
}

TEST(Clustering, AgglomeratesAsIfItAlwaysMergedTheNearestPair) {
  Random random(5);
  for (int round = 0; round < 40; ++round) {
    const std::vector<WeightedPoint> points = scattered(2 + random.below(18), random);
    const auto linkage = static_cast<ClusterLinkage>(round % 4);
    const double threshold = 0.4 + random.real();
    EXPECT_EQ(cluster(points, {.linkage = linkage, .threshold = threshold}, 1),
              merge_nearest_pairs(points, linkage, threshold * spread(points)));
  }
}

/// WeightedPoint i lies in group i % 4, and the groups lie far apart on one axis.
std::vector<WeightedPoint> four_groups() {
  Random random(2);
  std::vector<WeightedPoint> points = scattered(40, random);
  for (std::size_t at = 0; at < points.size(); ++at) points[at].at[5] = 100.0F * static_cast<float>(at % 4);
  return points;
}

TEST(Clustering, FindsSeparateGroupsByEveryMethodWholeOrInBlocks) {
  Labels expected(40);
  for (std::size_t at = 0; at < expected.size(); ++at) expected[at] = at % 4;
  for (const char* name : {"agglomerative", "DBSCAN", "k-means", "gaussian-mixture"}) {
    for (const std::size_t largest_block : {1000, 20}) {
      EXPECT_EQ(cluster(four_groups(), {clusterer_named(name), {}, 0.1, 4, largest_block}, 1), expected) << name;
    }
  }
}

TEST(Clustering, MakesEachNoisePointOfDbscanACluster) {
  std::vector<WeightedPoint> points(4);
  points[0].weight = 4;
  points[1].at[0] = 0.1F;
  points[2].at[0] = 10;
  points[3].at[0] = 10.1F;
  EXPECT_EQ(cluster(points, {Clusterer::dbscan, {}, 0.1}, 1), (Labels{0, 0, 1, 2}));
}

TEST(Clustering, LetsTheMixtureTellANarrowGroupFromAWideOneBesideIt) {
  // k-means cuts halfway between two centres, which here is inside the wide group.
  std::vector<WeightedPoint> points(40);
  for (std::size_t at = 0; at < 20; ++at) {
    points[at].at[0] = 0.001F * static_cast<float>(at);
    points[20 + at].at[0] = 1 + static_cast<float>(at);
  }
  Labels expected(40, 1);
  std::fill_n(expected.begin(), 20, 0);
  EXPECT_EQ(cluster(points, {Clusterer::gaussian_mixture, {}, {}, 2}, 1), expected);
  EXPECT_NE(cluster(points, {Clusterer::k_means, {}, {}, 2}, 1), expected);
}

TEST(Clustering, CopesWithNoPointsAndWithEqualOnes) {
  for (const char* name : {"agglomerative", "dbscan", "k-means", "gaussian-mixture"}) {
    EXPECT_TRUE(cluster({}, {clusterer_named(name)}, 1).empty());
    EXPECT_EQ(cluster(std::vector<WeightedPoint>(3), {clusterer_named(name), {}, {}, 9}, 1).size(), 3);
  }
  EXPECT_THROW(clusterer_named("spectral"), InputError);
}

}  // namespace
}  // namespace faultline
