#pragma once

#include "build_systems/build_context.hpp"

namespace faultline::build_systems {

/// The file in which a build notes its test programs, and the name under which it lists the doctests.
inline constexpr const char* test_targets = "faultline-tests.json";
inline constexpr const char* doctests = "doctests";

Listing list_with_cargo(const BuildContext& context, TimeLimit time_limit);

toolchain::Step test_with_cargo(const BuildContext& context, const std::string& name, TimeLimit time_limit,
                                const process::Environment& extra);

}  // namespace faultline::build_systems
