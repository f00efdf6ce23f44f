#pragma once

#include "build_systems/build_system.hpp"

namespace faultline::build_systems {

/// A GoogleTest program gives a test "NAME > Suite.Case" for each of its cases.
Listing list_with_ctest(const BuildContext& context, TimeLimit time_limit);

/// Through CTest, so that the test's properties and fixtures apply, and after the tests that it DEPENDS on. Only its
/// own result counts. A test that CTest skips cannot be judged.
toolchain::Step test_with_ctest(const BuildContext& context, const std::string& name, TimeLimit time_limit,
                                const process::Environment& extra);

}  // namespace faultline::build_systems
