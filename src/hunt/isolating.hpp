#pragma once

#include "hunt/options.hpp"
#include "isolation/strategy.hpp"
#include "runner/run_history.hpp"

namespace faultline::hunt {

/// The runs of the next round of isolation; none when nothing is left to learn.
std::vector<store::Run> isolation_runs(const HuntSetup& setup, const runner::RunHistory& history,
                                       isolation::Strategy& strategy, bool trees_are_reused);

}  // namespace faultline::hunt
