#pragma once

// The cases of a test program run alone here, but in one process under the project's own runner.

#include <functional>

#include "build_systems/build_context.hpp"

namespace faultline::build_systems {

/// Whether `[test] skip` names the test.
bool is_skipped_by_settings(const BuildContext& context, const std::string& test);

struct CaseInProgram {
  std::string program;
  std::function<toolchain::Step()> run_alone;
  /// Runs all cases that the settings do not skip.
  std::function<toolchain::Step(TimeLimit)> run_program;
  /// Whether the output of either says that the case itself passed.
  std::function<bool(const std::string& output)> shows_pass;
  /// What the program's output says of the case if it began and did not pass; else empty.
  std::function<std::string(const std::string& output)> failure_in;
};

/// The verdict of a case whose run alone was `first`. One that fails only without the cases before it has passed, and
/// one that fails only after them has failed. The whole program runs once for a build, and again only to repeat such a
/// failure.
toolchain::Step verdict_in_program(const BuildContext& context, const CaseInProgram& subject, toolchain::Step first,
                                   TimeLimit time_limit);

/// From `start` up to the next `end`, or to the end of the text; empty without `start`.
std::string text_between(const std::string& text, const std::string& start, const std::string& end);

}  // namespace faultline::build_systems
