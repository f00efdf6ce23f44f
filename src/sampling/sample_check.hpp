#pragma once

#include "model/validity.hpp"
#include "sampling/coverage.hpp"
#include "sampling/scope.hpp"

namespace faultline::sampling {

struct InvalidRow {
  std::size_t row = 0;  ///< from 1
  Violation violation;
};

struct SampleCheck {
  std::vector<InvalidRow> invalid;
  InteractionCoverage coverage;  ///< by the valid rows

  [[nodiscard]] bool passed() const { return invalid.empty() && coverage.complete(); }
};

SampleCheck check_sample(const FeatureModel& model, const Sample& sample, Scope scope, std::size_t strength,
                         std::size_t most_missing);

}  // namespace faultline::sampling
