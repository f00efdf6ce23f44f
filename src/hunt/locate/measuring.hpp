#pragma once

#include "hunt/findings/findings.hpp"
#include "runner/dispatcher.hpp"
#include "store/state_folder.hpp"

namespace faultline::hunt {

/// Builds the requests with coverage and runs all their tests. Throws Stopped.
using Measure = std::function<void(std::span<const runner::CoverageRequest>, const Spectra& blank,
                                   const runner::Dispatcher::Measured&)>;

/// Adds a product to `spectra` for each request that could be built with coverage. What an earlier call measured is
/// read back from the state folder. Returns the verdicts that differ from those without coverage.
std::vector<ChangedVerdict> gather_spectra(std::span<const runner::CoverageRequest> requests,
                                           const store::StateFolder& state, const Measure& measure, const Warn& warn,
                                           Spectra& spectra);

}  // namespace faultline::hunt
