#pragma once

#include "build_systems/build_context.hpp"

namespace faultline::build_systems {

/// Tests that share a name are one test.
Listing list_with_meson(const BuildContext& context, TimeLimit time_limit);

/// Through `meson test`, so that the test's variables, protocol and `should_fail` apply.
toolchain::Step test_with_meson(const BuildContext& context, const std::string& name, TimeLimit time_limit,
                                const process::Environment& extra);

}  // namespace faultline::build_systems
