#pragma once

#include "build_systems/build_system.hpp"

namespace faultline::build_systems {

/// The feature `x` is `-Dx=true`, or `-Dx=enabled` for an option of the type "feature".
BuildSystem meson_system();

void find_meson_options(const OptionSearch& search, Draft& draft);

/// The start of a command that configures in the current folder.
Strings meson_setup_command(const std::filesystem::path& source);

/// For each option in the project's file of options, the text of its declaration.
std::map<std::string, std::string> meson_declarations(const std::filesystem::path& source);

/// The statements of a file, each on one line, without comments.
Strings meson_statements(std::string_view text);

}  // namespace faultline::build_systems
