#pragma once

#include <optional>
#include <string>

#include "model/feature_model.hpp"
#include "model/transition_system.hpp"

namespace faultline::formats {

/// The states and transitions that a suite covers.
struct DrawnCoverage {
  Bits states;
  Bits transitions;
};

/// Graphviz DOT. A line's width shows its risk; with coverage, what is untested is red and dashed.
std::string fts_dot(const FeatureModel& model, const TransitionSystem& system,
                    const std::optional<DrawnCoverage>& covered);

}  // namespace faultline::formats
