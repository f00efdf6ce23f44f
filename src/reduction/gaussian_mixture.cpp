// Models the points as drawn from several normal distributions. Each round shares every point among them by their
// densities, and fits each anew to its shares, which raises the likelihood. Unlike in k-means, clusters may differ in
// width.
#include <algorithm>
#include <cmath>
#include <limits>

#include "reduction/clustering.hpp"

namespace faultline::reduction {
namespace {

struct Gaussian {
  Vector mean;
  Vector precision;
  double log_factor;  ///< of its weight and its density at the mean, but for a constant

  [[nodiscard]] double log_density(const Vector& at) const {
    float sum = 0;
    for (std::size_t axis = 0; axis < dimensions; ++axis)
      sum += precision[axis] * (at[axis] - mean[axis]) * (at[axis] - mean[axis]);
    return log_factor - sum / 2;
  }
};

/// The least variance keeps a component from shrinking onto one point.
std::vector<Gaussian> fit(std::span<const Moments> members, float least_variance) {
  std::vector<Gaussian> components;
  for (const Moments& moments : members) {
    if (moments.weight() == 0) continue;
    Gaussian& component = components.emplace_back(moments.mean(), moments.variance(), std::log(moments.weight()));
    for (float& axis : component.precision) {
      axis = 1 / (axis + least_variance);
      component.log_factor += std::log(axis) / 2;
    }
  }
  return components;
}

}  // namespace

Labels gaussian_mixture(std::span<const WeightedPoint> points, std::size_t clusters, Random& random) {
  constexpr int most_rounds = 100;
  constexpr double least_gain = 1e-3;
  constexpr double least_share = 1e-9;
  Labels labels = k_means(points, clusters, random);
  const auto least_variance = static_cast<float>(1e-6 * std::pow(spread(points), 2));
  if (least_variance == 0) return labels;
  std::vector<Moments> members(clusters);
  for (std::size_t at = 0; at < points.size(); ++at) members[labels[at]].add(points[at].at, points[at].weight);

  double last_likelihood = -std::numeric_limits<double>::infinity();
  for (int round = 0; round < most_rounds; ++round) {
    const std::vector<Gaussian> components = fit(members, least_variance);
    members.assign(components.size(), {});
    std::vector<double> shares(components.size());
    double likelihood = 0;
    double weight = 0;
    for (std::size_t at = 0; at < points.size(); ++at) {
      std::ranges::transform(components, shares.begin(),
                             [&](const Gaussian& one) { return one.log_density(points[at].at); });
      labels[at] = std::ranges::max_element(shares) - shares.begin();
      const double highest = shares[labels[at]];
      double sum = 0;
      for (double& share : shares) sum += share = std::exp(share - highest);
      for (std::size_t one = 0; one < shares.size(); ++one) {
        if (shares[one] > least_share) members[one].add(points[at].at, points[at].weight * shares[one] / sum);
      }
      likelihood += points[at].weight * (highest + std::log(sum));
      weight += points[at].weight;
    }
    if (likelihood - last_likelihood < least_gain * weight) break;
    last_likelihood = likelihood;
  }
  return labels;
}

}  // namespace faultline::reduction
