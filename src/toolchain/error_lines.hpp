#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace faultline::toolchain {

/// What is worth keeping of a failed step's output: all of a short one; of a long one, the lines that look like
/// errors, with their neighbours, and the end. Colours are taken out, and paths are made relative to the `folders`,
/// so that the same failure reads the same in every configuration.
std::string error_lines(std::string_view output, std::span<const std::filesystem::path> folders);

}  // namespace faultline::toolchain
