#pragma once

#include "build_systems/options/macros.hpp"

namespace faultline::build_systems {

/// Ties each macro that the build defines to the options that were seen to change it.
void follow_changes(const Draft& draft, Macros& macros);

/// Forbids the products that surely reach an `#error`, or the `#include` of a header that is not installed.
void add_error_rules(const Macros& macros, Draft& draft);

}  // namespace faultline::build_systems
