#pragma once

#include <optional>

#include "behavior/behavior.hpp"

namespace faultline::behavior {

inline constexpr std::size_t largest_k = 100'000;

/// The summed weight of all valid sequences.
struct Total {
  enum class Method : std::uint8_t { classes, sets, estimate };

  RiskSum value = 0;
  Method method = Method::sets;
  /// A 95% confidence interval; both are `value` if that is exact.
  RiskSum low = 0;
  RiskSum high = 0;
  std::size_t products = 0;  ///< how many classes were told apart, or how many products drawn
  /// False if a few of the products drawn outweigh the rest: the interval is then likely to be too narrow.
  bool reliable = true;

  [[nodiscard]] bool exact() const { return method != Method::estimate; }
};

/// By the cheapest method that fits; an estimate is the last resort. Throws InputError for a horizon outside its
/// limits, and UnfinishedError if the total is past the range of RiskSum.
Total total_coverage(const Behavior& behavior, const Horizon& horizon, std::uint64_t seed = default_seed);

/// Exact, with one product for each class that the guards tell apart. Nothing if they are too many.
std::optional<Total> total_by_classes(const Behavior& behavior, const Horizon& horizon);

/// The mean over products drawn as they are produced. Without a number of `draws`, it draws until the interval is
/// within 0.5% or a fixed amount of work is done.
Total estimate_total(const Behavior& behavior, const Horizon& horizon, Random& random,
                     std::optional<std::size_t> draws = {});

/// Throws InputError unless k is from 1 to `most` and the discount above 0 and at most 1.
void check_horizon(const Horizon& horizon, std::size_t most = largest_k);

}  // namespace faultline::behavior
