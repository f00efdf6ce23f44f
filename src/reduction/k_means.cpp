// k-means alternates two steps: give each point to its nearest centre, and move each centre to the mean of its points.
// Neither raises the sum of squared distances, so the labels settle. Starting from centres that are far apart avoids
// most poor results.
#include <algorithm>
#include <limits>
#include <numeric>

#include "reduction/clustering.hpp"

namespace faultline::reduction {
namespace {

/// Arthur and Vassilvitskii: each centre is drawn in proportion to its squared distance from the nearest so far.
std::vector<Vector> first_centres(std::span<const WeightedPoint> points, std::size_t clusters, Random& random) {
  std::vector<Vector> centres;
  std::vector<float> nearest(points.size(), std::numeric_limits<float>::infinity());
  std::vector<double> running(points.size());
  for (std::size_t next = random.below(points.size()); centres.size() < clusters && next < points.size();) {
    centres.push_back(points[next].at);
    double sum = 0;
    for (std::size_t at = 0; at < points.size(); ++at) {
      nearest[at] = std::min(nearest[at], squared_distance(points[at].at, centres.back()));
      running[at] = sum += points[at].weight * nearest[at];
    }
    next = std::ranges::upper_bound(running, random.real() * sum) - running.begin();
  }
  return centres;
}

std::size_t nearest_centre(const Vector& at, std::span<const Vector> centres) {
  std::size_t nearest = 0;
  float least = std::numeric_limits<float>::infinity();
  for (std::size_t centre = 0; centre < centres.size(); ++centre) {
    const float distance = squared_distance(at, centres[centre]);
    if (distance < least) nearest = centre;
    least = std::min(least, distance);
  }
  return nearest;
}

}  // namespace

Labels k_means(std::span<const WeightedPoint> points, std::size_t clusters, Random& random) {
  constexpr int most_rounds = 100;
  std::vector<Vector> centres = first_centres(points, clusters, random);
  Labels labels;
  for (int round = 0; round < most_rounds; ++round) {
    Labels nearest;
    std::vector<Moments> members(centres.size());
    for (const WeightedPoint& point : points) {
      nearest.push_back(nearest_centre(point.at, centres));
      members[nearest.back()].add(point.at, point.weight);
    }
    if (nearest == labels) break;
    labels = std::move(nearest);
    for (std::size_t centre = 0; centre < centres.size(); ++centre) {
      if (members[centre].weight() > 0) centres[centre] = members[centre].mean();
    }
  }
  return labels;
}

}  // namespace faultline::reduction
