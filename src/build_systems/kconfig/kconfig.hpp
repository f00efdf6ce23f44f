#pragma once

#include "build_systems/build_system.hpp"

namespace faultline::build_systems {

/// The feature `X` is `CONFIG_X=y`, and `X=VALUE` is `CONFIG_X=VALUE`.
BuildSystem kconfig_system();

void find_kconfig_options(const OptionSearch& search, Draft& draft);

/// The file that holds the configuration, relative to a copy of the project: .config, unless KCONFIG_CONFIG names
/// another within it. Adds that to the arguments of make.
std::filesystem::path name_config_file(const std::filesystem::path& folder, Strings& variables);

/// Has the project complete its .config with defaults, and generate what its Kconfig files need.
Strings oldconfig_command(const std::filesystem::path& folder, const Strings& variables);

/// Relative to the folder of the Makefile; empty if there is none.
std::filesystem::path top_kconfig_file(const std::filesystem::path& folder);

}  // namespace faultline::build_systems
