#pragma once

#include <span>

#include "hunt/findings/findings.hpp"
#include "logic/reduced_model.hpp"

namespace faultline::hunt {

/// Replays the runs in order, to tell each finding which of them narrowed down its options.
void trace_narrowing(const ReducedModel& reduced, std::span<const isolation::Observation> observations,
                     HuntResult& result);

}  // namespace faultline::hunt
