#pragma once

#include "build_systems/build_context.hpp"

namespace faultline::build_systems {

/// The sources that rustc and the build scripts name, the toolchain, and the settings that choose and steer it.
Strings files_read_by_cargo(const BuildContext& context);

}  // namespace faultline::build_systems
