#pragma once

#include "build_systems/build_context.hpp"
#include "store/run.hpp"

namespace faultline::build_systems {

/// What the trace and the tree of a finished build show. `own_files` are the files whose changes are noticed anyway,
/// relative to the project.
store::BuildFacts facts_of(const BuildContext& context, const TracedBuild& build,
                           const std::set<std::filesystem::path>& own_files);

}  // namespace faultline::build_systems
