#pragma once

#include "hunt/findings/findings.hpp"
#include "hunt/options.hpp"
#include "runner/run_history.hpp"
#include "store/state_folder.hpp"

namespace faultline::hunt {

/// Sorts what isolation found into faults, missing constraints and unjudged products, gives each its evidence, and
/// adds the flaky tests.
HuntResult classify_findings(const HuntSetup& setup, const runner::RunHistory& history,
                             const isolation::Conclusion& conclusion);

/// Gives each finding its log, and the command that reproduces it.
void add_references(const HuntSetup& setup, const store::StateFolder& state, HuntResult& result);

}  // namespace faultline::hunt
