#include "reduction/points.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace faultline::reduction {

Vector Moments::mean() const {
  Vector mean;
  for (std::size_t axis = 0; axis < dimensions; ++axis) mean[axis] = static_cast<float>(sums_[axis] / weight_);
  return mean;
}

Vector Moments::variance() const {
  Vector variance;
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    const double mean = sums_[axis] / weight_;
    variance[axis] = static_cast<float>(std::max(0.0, squares_[axis] / weight_ - mean * mean));
  }
  return variance;
}

double spread(std::span<const WeightedPoint> points) {
  if (points.empty()) return 0;
  Moments moments;
  for (const WeightedPoint& point : points) moments.add(point.at, point.weight);
  const Vector variance = moments.variance();
  return std::sqrt(std::accumulate(variance.begin(), variance.end(), 0.0));
}

}  // namespace faultline::reduction
