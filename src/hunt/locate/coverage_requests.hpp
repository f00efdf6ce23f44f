#pragma once

#include "hunt/findings/findings.hpp"
#include "runner/coverage/coverage_request.hpp"
#include "runner/run_history.hpp"

namespace faultline::hunt {

/// For each fault that tests show: a few unlike products that fail, and for each of its literals one that passes and
/// lacks just that. What the two kinds do not share is what points at a line.
std::vector<runner::CoverageRequest> choose_coverage_requests(const runner::RunHistory& history,
                                                              std::span<const Finding> faults);

}  // namespace faultline::hunt
