#pragma once

#include "build_systems/options/draft.hpp"

namespace faultline::build_systems {

/// Adds the rules of the folder's configure.ac, if it has one: where it stops with an error, and where it overrides one
/// switch because of others. The draft may be another build system's, whose options end in the same words.
void add_configure_rules(const std::filesystem::path& folder, Draft& draft);

}  // namespace faultline::build_systems
