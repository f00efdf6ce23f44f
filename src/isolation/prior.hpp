#pragma once

#include <optional>
#include <vector>

#include "isolation/strategy.hpp"

namespace faultline::isolation {

/// How likely each interaction is before any test: small ones, and those of selected or preferred features, first.
class Prior {
 public:
  Prior(const FeatureModel& model, const ReducedModel& reduced, const IsolationOptions& options);

  /// About 1 for an ordinary literal.
  [[nodiscard]] double weight(Literal literal) const { return weights_[literal.code()]; }
  /// The chance of one interaction of `size` ordinary literals, if the fault is said to have at most `most`.
  [[nodiscard]] double of_size(std::size_t size, std::optional<std::size_t> most) const;

 private:
  std::vector<double> weights_;
};

}  // namespace faultline::isolation
