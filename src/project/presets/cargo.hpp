#pragma once

#include "project/preset.hpp"

namespace faultline {

Preset cargo_preset();

/// The package at the top of a workspace that uses Cargo's first resolver; empty for any other. Cargo then takes that
/// package's features only by their bare names, and keeps the default features of all other members on.
std::string package_under_first_resolver(const std::filesystem::path& folder);

}  // namespace faultline
