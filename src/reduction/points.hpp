#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace faultline::reduction {

inline constexpr std::size_t dimensions = 32;
using Vector = std::array<float, dimensions>;

/// Stands for all the entries that have its vector.
struct WeightedPoint {
  Vector at{};
  double weight = 1;
};

/// For each point, the number of its cluster.
using Labels = std::vector<std::size_t>;

inline float squared_distance(const Vector& a, const Vector& b) {
  // Separate sums, which the compiler may keep in one vector register.
  constexpr std::size_t lanes = 4;
  std::array<float, lanes> sums{};
  for (std::size_t at = 0; at < dimensions; at += lanes) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const float difference = a[at + lane] - b[at + lane];
      sums[lane] += difference * difference;
    }
  }
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

inline void add_scaled(Vector& sum, const Vector& term, float factor) {
  for (std::size_t at = 0; at < dimensions; ++at) sum[at] += factor * term[at];
}

/// The weighted mean and variance of some vectors, axis by axis.
class Moments {
 public:
  void add(const Vector& at, double weight) {
    weight_ += weight;
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
      sums_[axis] += weight * at[axis];
      squares_[axis] += weight * at[axis] * at[axis];
    }
  }

  [[nodiscard]] double weight() const { return weight_; }
  /// These need a weight above zero.
  [[nodiscard]] Vector mean() const;
  [[nodiscard]] Vector variance() const;

 private:
  double weight_ = 0;
  std::array<double, dimensions> sums_{};
  std::array<double, dimensions> squares_{};
};

/// The root mean square of the points' distances from their centre.
double spread(std::span<const WeightedPoint> points);

}  // namespace faultline::reduction
