#pragma once

#include "build_systems/options/option_search.hpp"

namespace faultline::build_systems {

/// Finds the project's build system, unless `system` names it, and asks it for the options. It fills in the folders and
/// the name of `search`. Throws InputError if there is no such project or no option, and Stopped.
Draft discover(const std::filesystem::path& folder, const std::string& system, OptionSearch search);

}  // namespace faultline::build_systems
