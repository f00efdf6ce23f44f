#pragma once

#include "project/preset.hpp"

namespace faultline {

/// A GoogleTest program gives a test "NAME > Suite.Case" for each of its cases.
Listing list_with_ctest(const Site& site, TimeLimit time_limit);

/// Through CTest, so that the test's properties and fixtures apply, and after the tests that it DEPENDS on. Only its
/// own result counts. A test that CTest skips cannot be judged.
Step test_with_ctest(const Site& site, const std::string& name, TimeLimit time_limit,
                     const process::Environment& extra);

}  // namespace faultline
