#pragma once

#include "hunt/findings/findings.hpp"
#include "hunt/options.hpp"
#include "runner/executor.hpp"

namespace faultline::hunt {

/// The main job. On a stop request it returns what is known so far, and the next call resumes. Without an `executor`,
/// the project's commands run on this machine or on its cluster.
HuntResult hunt(const project::Project& project, const HuntOptions& options, runner::Executor* executor = nullptr);

}  // namespace faultline::hunt
