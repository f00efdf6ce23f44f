#pragma once

#include "hunt/locate/measuring.hpp"
#include "hunt/options.hpp"

namespace faultline::hunt {

/// Gives each new fault the changed line at which a reviewer should be told of it.
void add_changed_lines(const project::Project& project, const project::Revision& revision, HuntResult& result);

/// Builds the runs with coverage, and returns the changed lines that they compile and that none of their tests
/// executes. Nothing if that cannot be measured. Throws Stopped.
std::optional<std::vector<FileLine>> lines_without_test(const HuntSetup& setup, const store::StateFolder& state,
                                                        std::span<const store::Run* const> runs,
                                                        const Measure& measure);

}  // namespace faultline::hunt
