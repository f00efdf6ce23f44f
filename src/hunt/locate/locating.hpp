#pragma once

#include "hunt/locate/measuring.hpp"
#include "hunt/options.hpp"
#include "runner/run_history.hpp"

namespace faultline::hunt {

/// For a project with [source]: gives each finding its locations, audits the passes near each fault, and leaves the
/// spectra in the state folder for `locate` and `audit`. Without `measure`, only failed builds get locations. Throws
/// Stopped.
void audit_and_locate(const HuntSetup& setup, const runner::RunHistory& history, const store::StateFolder& state,
                      const Measure& measure, HuntResult& result);

}  // namespace faultline::hunt
