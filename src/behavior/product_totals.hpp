#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "behavior/behavior.hpp"

namespace faultline::behavior {

/// Making a system deterministic may not give more transitions than this, or than it had.
inline constexpr std::size_t most_deterministic_transitions = 2'000'000;

/// The total coverage of single products. The total of the line is their mean, weighted by production.
///
/// The system is first made deterministic for each product, by a subset construction that splits the guards. A product
/// then has one path per sequence, and paths are counted by dynamic programming over states.
class ProductTotals {
 public:
  /// Throws UnfinishedError past the limit above.
  ProductTotals(const Behavior& behavior, const Horizon& horizon);

  /// Products that agree on these have the same total.
  [[nodiscard]] std::span<const ProductSet> guards() const { return guards_; }
  /// Multiplications per product.
  [[nodiscard]] std::size_t cost() const { return steps_.size() * horizon_.k; }

  [[nodiscard]] std::vector<RiskSum> of(std::span<const Configuration> products) const;

 private:
  struct Step {
    std::uint32_t source;
    std::uint32_t target;
    std::uint32_t guard;
    double risk;
  };

  void add_batch(std::span<const Configuration> products, std::vector<RiskSum>& totals) const;

  const ProductSpace* space_;
  Horizon horizon_;
  std::vector<ProductSet> guards_;
  std::vector<Step> steps_;  ///< by source
  std::size_t state_count_ = 0;
};

}  // namespace faultline::behavior
