#pragma once

#include "isolation/repeats.hpp"

namespace faultline::isolation {

/// Turns suspects into faults of the full model, and proves of each whether it is confirmed.
std::vector<Fault> name_faults(SearchState& state, const RepeatPolicy& repeats, const FeatureModel& model,
                               const ReducedModel& reduced);

}  // namespace faultline::isolation
