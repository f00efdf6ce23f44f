#pragma once

#include "hunt/options.hpp"
#include "isolation/strategy.hpp"
#include "runner/run_history.hpp"

namespace faultline::hunt {

/// The runs of the next round of isolation; none when nothing is left to learn.
std::vector<store::Run> isolation_runs(const HuntSetup& setup, const runner::RunHistory& history,
                                       isolation::Strategy& strategy, bool trees_are_reused);

/// A scan is meant to cost a few builds. Where it has faults to report, and the runs from `first` on have been many and
/// slow, what they have not isolated can wait.
bool is_too_much_for_a_scan(std::span<const store::Run> runs, std::size_t first);

}  // namespace faultline::hunt
