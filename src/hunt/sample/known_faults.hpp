#pragma once

// After a change, the first question is whether the faults of the last hunt are still there.

#include "hunt/findings/findings.hpp"
#include "hunt/options.hpp"
#include "runner/run_history.hpp"
#include "store/store.hpp"

namespace faultline::hunt {

/// Each note is named by a product's selected features, and holds the tests that failed there.
inline constexpr const char* known_faults_topic = "known faults";

/// A product for each fault. A hunt that did not finish only adds to those known before.
store::Store::Notes known_faults_after(const FeatureModel& model, const HuntResult& result, store::Store::Notes known);

/// Runs of the known products whose verdicts no longer hold, or a shard's share of them.
std::vector<store::Run> known_fault_runs(const HuntSetup& setup, const runner::RunHistory& history,
                                         const store::Store::Notes& known);

}  // namespace faultline::hunt
