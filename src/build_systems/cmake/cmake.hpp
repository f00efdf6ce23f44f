#pragma once

#include "build_systems/build_system.hpp"

namespace faultline::build_systems {

BuildSystem cmake_system();

void find_cmake_options(const OptionSearch& search, Draft& draft);

/// The start of a command that configures in `folder`, which must exist, and has CMake record its variables there.
Strings cmake_command(const std::filesystem::path& source, const std::filesystem::path& folder, bool with_ninja);

/// The variables of the top CMakeLists.txt at its end. Empty if it failed, and before CMake 3.19.
process::Environment cmake_variables(const std::filesystem::path& folder);

/// The same, completed from the cache.
process::Environment cmake_variables_or_cache(const std::filesystem::path& folder);

/// As `if()` judges a variable with this value.
bool cmake_truth(std::string_view value);

}  // namespace faultline::build_systems
