#pragma once

#include "build_systems/build_context.hpp"

namespace faultline::build_systems {

/// Whether any Makefile of the tree has Automake's test harness.
bool has_automake_tests(const BuildContext& context);

/// Those of the folders that `make check` enters, in its order. Without that harness, the target `check` or `test`.
Listing list_with_automake(const BuildContext& context, TimeLimit time_limit);

toolchain::Step test_with_automake(const BuildContext& context, const std::string& name, TimeLimit time_limit,
                                   const process::Environment& extra);

}  // namespace faultline::build_systems
