#pragma once

// The behavioural side of a hunt, for a project with [behavior].

#include "hunt/findings/findings.hpp"
#include "runner/run_history.hpp"

namespace faultline::hunt {

/// The products that can run the riskiest action sequences, in that order, less those already built.
Sample riskiest_products(const project::Project& project, const runner::RunHistory& history);

/// What the action sequences that were played cover of the total risk.
std::optional<RiskCovered> risk_covered(const project::Project& project, const runner::RunHistory& history);

}  // namespace faultline::hunt
