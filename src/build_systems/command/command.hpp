#pragma once

// A project without a build system gives its own commands in faultline.toml. So may one with a build system for its
// tests.

#include "build_systems/build_context.hpp"

namespace faultline::build_systems {

toolchain::Step build_by_command(const BuildContext& context, TimeLimit time_limit);

/// A project with `run` but no `list` has the one test `whole_suite`.
Listing list_by_command(const BuildContext& context, TimeLimit time_limit);

/// The command gets the name in FAULTLINE_TEST.
toolchain::Step test_by_command(const BuildContext& context, const std::string& command, const std::string& name,
                                TimeLimit time_limit, process::Environment extra);

inline constexpr const char* whole_suite = "suite";

}  // namespace faultline::build_systems
