#pragma once

// A scan for a build system whose source cannot be read, but which can check a product far more cheaply than it can
// build one. Checks take the place of builds in sampling and isolation, and a build then proves what they have found.

#include "hunt/options.hpp"
#include "runner/run_history.hpp"
#include "scanning/scan_result.hpp"

namespace faultline::hunt {

using Check = std::function<std::vector<toolchain::Step>(const Sample&)>;

/// Isolates the errors of the builds so far and, for a scan, those of a sample. Adds to `checks`, which a later call
/// goes on from. Returns the faults that the checks confirm.
std::vector<isolation::Fault> isolate_by_checks(const HuntSetup& setup, const ReducedModel& reduced,
                                                const runner::RunHistory& history, const Check& check,
                                                std::vector<isolation::Observation>& checks);

/// Few of the checked products that show the faults which no build has shown.
Sample products_to_prove(std::span<const isolation::Fault> faults, std::span<const isolation::Observation> checks,
                         const runner::RunHistory& history);

scanning::ScanResult proven_by(std::span<const isolation::Fault> faults, const runner::RunHistory& history);

}  // namespace faultline::hunt
