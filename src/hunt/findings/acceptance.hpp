#pragma once

#include "hunt/findings/findings.hpp"
#include "hunt/options.hpp"
#include "logic/cnf.hpp"
#include "runner/run_history.hpp"

// The faults that faultline.toml accepts.
namespace faultline::hunt {

/// A product for each that was neither met nor shown to be gone, without the known faults where possible. A sample
/// need not contain an accepted fault, and without such a product nobody would learn that it is mended.
Sample sample_accepted_faults(const HuntSetup& setup, const runner::RunHistory& history,
                              const isolation::Conclusion& known);

/// Marks the result's faults and missing dependencies that are accepted, and says what became of those accepted faults
/// that were not met.
void apply_acceptance(const HuntSetup& setup, HuntResult& result);

}  // namespace faultline::hunt
