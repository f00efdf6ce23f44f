#pragma once

#include "build_systems/options/macros.hpp"
#include "build_systems/options/trial.hpp"

namespace faultline::build_systems {

/// The configuration headers from which the top Makefile makes others. No compiler reads them.
std::set<std::string> headers_read_by_make(const std::filesystem::path& source);

/// Finds the configuration headers among the files that the build read, and takes their lines for options.
void find_header_options(const OptionSearch& search, const Trial& trial, Macros& macros, Draft& draft);

}  // namespace faultline::build_systems
