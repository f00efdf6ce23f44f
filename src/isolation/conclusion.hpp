#pragma once

#include "isolation/doubts.hpp"

namespace faultline::isolation {

/// Turns suspects into faults of the full model, and proves of each whether it is confirmed.
std::vector<Fault> name_faults(Inquiry& inquiry, const Doubts& doubts, const FeatureModel& model,
                               const ReducedModel& reduced);

}  // namespace faultline::isolation
