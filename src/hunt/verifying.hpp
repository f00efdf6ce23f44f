#pragma once

// A fault counts as the project's only once it has shown without any of the hunt's shortcuts: in a build from clean,
// and for a test after all those that the project lists before it, with nothing beside it and with ample time.
// runner/shortcuts.hpp draws the consequences where such a run disagrees with an earlier one.

#include "isolation/strategy.hpp"
#include "runner/run_history.hpp"

namespace faultline::hunt {

bool is_verified(const runner::RunHistory& history, const isolation::Fault& fault);

/// Runs for the tests that have failed only by shortcuts, and for those that may pass only when repeated. They come
/// before isolation, which would otherwise spend its builds on a failure of our own making.
std::vector<store::Run> runs_to_verify_tests(const runner::RunHistory& history);

/// A run for each fault that is not verified, unless that has been tried.
std::vector<store::Run> runs_to_verify_faults(const runner::RunHistory& history,
                                              const isolation::Conclusion& conclusion);

}  // namespace faultline::hunt
