#pragma once

#include "hunt/findings/findings.hpp"

namespace faultline::hunt {

/// Gives each finding an id that stays the same from hunt to hunt while the fault does.
void assign_ids(const FeatureModel& model, HuntResult& result);

/// A message without its numbers, which change whenever a line is added above it.
std::string without_numbers(const std::string& signature);

}  // namespace faultline::hunt
