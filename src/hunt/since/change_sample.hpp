#pragma once

#include "hunt/options.hpp"
#include "hunt/since/impact.hpp"
#include "isolation/strategy.hpp"
#include "runner/run_history.hpp"
#include "scanning/changes/change_scope.hpp"
#include "scanning/scan_result.hpp"

namespace faultline::hunt {

/// Why a sample of all options is needed after all; empty if it is not. `scan` is null if the source was not read.
Strings reasons_to_widen(const Impact& impact, const scanning::ScanResult* scan);

/// What the products for the changed lines have to go by, after the runs so far.
scanning::SampleWishes wishes_for_changes(const HuntSetup& setup, const runner::RunHistory& history,
                                          const isolation::Conclusion& known);

/// Products for the values of these features and their pairs.
Sample sample_options(const HuntSetup& setup, std::span<const FeatureId> features,
                      const scanning::SampleWishes& wishes);

}  // namespace faultline::hunt
