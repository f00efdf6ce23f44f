#pragma once

#include "project/project.hpp"
#include "toolchain/step.hpp"

namespace faultline::build_systems {

/// Decides whose fault each diagnostic of a failed build is. What was not found becomes a missing dependency, unless
/// it is the project's own. A rejection becomes an error, unless it comes from the project's own files. If only
/// missing dependencies remain, the build cannot be judged.
void attribute_failures(toolchain::Step& build, const project::Project& project);

/// The name of the first dependency that the step lacks; else empty.
std::string lacking_dependency(const toolchain::Step& step);

}  // namespace faultline::build_systems
