#pragma once

#include <map>

#include "build_systems/build_system.hpp"

// What CTest and GoogleTest print for people.
namespace faultline::build_systems {

/// Has an entry for each test. The names tell CTest's own lines from those that a test prints.
using CtestOrder = std::map<std::string, Strings>;

/// One test's own verdict and output, from a run that may hold other tests too. Of several with its name, the first
/// that failed counts. Unless `all_built`, a missing program is no failure.
toolchain::Step own_result_in_ctest(const toolchain::Step& whole, const std::string& name, const CtestOrder& order,
                                    bool all_built);

/// What the tests of that name printed, from CTest's LastTest.log.
std::string output_in_ctest_log(std::string_view log, const std::string& name);

/// Each "Suite.Case" that `--gtest_list_tests` names, without the disabled ones.
Strings parse_googletest_list(std::string_view text);

}  // namespace faultline::build_systems
