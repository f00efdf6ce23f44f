#pragma once

#include "build_systems/options/option_search.hpp"
#include "build_systems/options/trial.hpp"

namespace faultline::build_systems {

struct Discovery {
  Draft draft;
  Trial trial;
};

/// Finds the project's build system, unless `system` names it, asks it for the options, and builds the defaults. It
/// fills in the folders and the name of `search`. Throws InputError if there is no such project or no option, and
/// Stopped.
Discovery discover(const std::filesystem::path& folder, const std::string& system, OptionSearch search);

}  // namespace faultline::build_systems
