#pragma once

#include "project/project.hpp"
#include "runner/run_history.hpp"
#include "support/error.hpp"

namespace faultline::hunt {

/// What to tell the user if the build, the listing or the tests have only ever failed for want of a command.
std::optional<Notice> find_missing_command(const project::Project& project, const runner::RunHistory& history);

}  // namespace faultline::hunt
