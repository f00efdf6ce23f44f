#pragma once

// For the failures that no guard explains, but that a check shows far more cheaply than a build: `cargo check`, or a
// dry run whose configure step stops. Checks take the place of builds in isolation, and a build then proves what they
// found.

#include "hunt/options.hpp"
#include "runner/run_history.hpp"
#include "scanning/scan_result.hpp"

namespace faultline::hunt {

using Check = std::function<std::vector<toolchain::Step>(const Sample&)>;

/// Adds the products that are known to pass without a check.
void add_passes(const Sample& products, std::vector<isolation::Observation>& checks);

/// Checks those of the products that have not been, and isolates all failures. A later call goes on from `checks`.
std::vector<isolation::Fault> isolate_by_checks(const HuntSetup& setup, const ReducedModel& reduced, Sample products,
                                                const Check& check, std::vector<isolation::Observation>& checks);

/// Products for the interactions that no check has passed with, outside the faults and the failed products.
Sample sample_unchecked(const HuntSetup& setup, std::span<const isolation::Fault> faults,
                        std::span<const isolation::Observation> checks);

/// Few of the checked products that show the faults which no build has shown.
Sample products_to_prove(std::span<const isolation::Fault> faults, std::span<const isolation::Observation> checks,
                         const runner::RunHistory& history);

std::vector<scanning::ProvenFault> proven_by(std::span<const isolation::Fault> faults,
                                             const runner::RunHistory& history);

}  // namespace faultline::hunt
