#pragma once

// The faults that faultline.toml accepts.

#include "hunt/findings/findings.hpp"
#include "hunt/options.hpp"
#include "runner/run_history.hpp"
#include "store/store.hpp"

namespace faultline::hunt {

/// A product for each that was neither met nor shown to be gone, without the known faults where possible. A sample
/// need not contain an accepted fault, and without such a product nobody would learn that it is mended.
Sample sample_accepted_faults(const HuntSetup& setup, const runner::RunHistory& history,
                              const isolation::Conclusion& known);

/// Each note is named by an entry without a signature, and lists the failures that it covered when it was first met.
inline constexpr const char* accepted_failures_topic = "accepted failures";

/// Marks the result's faults and missing dependencies that are accepted, and says what became of the entries that were
/// not met. Returns the notes to keep.
store::Store::Notes apply_acceptance(const HuntSetup& setup, const store::Store::Notes& covered_before,
                                     HuntResult& result);

}  // namespace faultline::hunt
