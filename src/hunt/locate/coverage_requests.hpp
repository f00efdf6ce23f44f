#pragma once

#include "hunt/findings/findings.hpp"
#include "runner/coverage/coverage_request.hpp"
#include "runner/run_history.hpp"

namespace faultline::hunt {

inline constexpr std::size_t most_products_per_fault = 7;

/// For each fault that tests show: a few unlike products that fail, and for each of its literals one that passes and
/// lacks just that. What the two kinds do not share is what points at a line. Unless the literals need more, they are
/// `most` in all.
std::vector<runner::CoverageRequest> choose_coverage_requests(const runner::RunHistory& history,
                                                              std::span<const Finding> faults, std::size_t most);

}  // namespace faultline::hunt
