#pragma once

#include "build_systems/build_context.hpp"

namespace faultline::build_systems {

/// Fails a build that passed although it calls a function that no unit defines, or left one of the project's own
/// symbols out of a shared library.
void fail_on_unresolved_symbols(const BuildContext& context, TracedBuild& build);

}  // namespace faultline::build_systems
