#pragma once

#include "build_systems/build_system.hpp"

namespace faultline::build_systems {

BuildSystem cargo_system();

void find_cargo_options(const OptionSearch& search, Draft& draft);

/// Cargo with the words, for the configuration's packages, features and profile.
process::Process cargo_process(const BuildContext& context, Strings words, TimeLimit time_limit,
                               process::Environment extra = {});

/// The package at the top of a workspace that uses Cargo's first resolver; empty for any other. Cargo then takes that
/// package's features only by their bare names, and keeps the default features of all other members on.
std::string package_under_first_resolver(const std::filesystem::path& folder);

}  // namespace faultline::build_systems
