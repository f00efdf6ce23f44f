#pragma once

// Which interactions have yet to be in a configuration whose tests ran.

#include "hunt/findings/findings.hpp"
#include "hunt/options.hpp"
#include "runner/run_history.hpp"

namespace faultline::hunt {

/// The configurations to test next; none when all that can be tested while the known faults are avoided has been.
Sample next_sample(const HuntSetup& setup, const runner::RunHistory& history, const isolation::Conclusion& known);

/// The sample with which a hunt without a history starts. Every shard draws this same one, whatever its state holds.
Sample sample_for_shards(const HuntSetup& setup);

/// Counts the interactions tested, and puts each of the others down to the finding that keeps the tests from it.
void account_for_untested(const HuntSetup& setup, const runner::RunHistory& history, HuntResult& result);

}  // namespace faultline::hunt
