#pragma once

#include <filesystem>

#include "toolchain/diagnostic.hpp"

namespace faultline::build_systems {

/// The errors of CMake, and the lines with which it and Ninja frame any failure.
std::optional<toolchain::Diagnostic> read_cmake_message(toolchain::Lines lines, std::size_t at);

/// Whether the file is CMake's and declares a library target of that name.
bool cmake_makes_library(const std::filesystem::path& file, const std::string& name);

}  // namespace faultline::build_systems
