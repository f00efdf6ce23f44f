#pragma once

#include "build_systems/build_context.hpp"

namespace faultline::build_systems {

/// The scripts and templates that the configure step read, what it found, and where it was told to search.
Strings files_read_by_cmake(const BuildContext& context);

}  // namespace faultline::build_systems
