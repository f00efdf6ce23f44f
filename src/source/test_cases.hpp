#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "source/program.hpp"

namespace faultline::source {

struct SourceTest {
  std::string name;  ///< "package.Class.method", "Suite.Name", the title of a `TEST_CASE`, or a C function's name
  FunctionId function = 0;
  std::vector<FunctionId> fixtures;  ///< what the framework runs before and after it

  bool operator==(const SourceTest&) const = default;
};

/// The tests of JUnit 3, 4 and 5, GoogleTest, Catch2 and doctest, and the functions named `test...` or `..._test`
/// that need no arguments. Disabled ones are left out. In the order of their names.
std::vector<SourceTest> find_tests(const Program& program);

/// The test that a runner means by a name: one of `tests`, perhaps without its package or with a parameter added, or
/// else the function that has the name or is registered under it.
std::optional<SourceTest> find_test(const Program& program, std::span<const SourceTest> tests, std::string_view name);

}  // namespace faultline::source
