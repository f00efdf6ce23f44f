#pragma once

#include "build_systems/options/macros.hpp"

namespace faultline::build_systems {

/// Finds the configuration headers among the files that were read, and takes their lines for options.
void find_header_options(const OptionSearch& search, Macros& macros, Draft& draft);

}  // namespace faultline::build_systems
