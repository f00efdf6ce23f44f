#pragma once

#include <set>
#include "build_systems/build_system.hpp"

namespace faultline::build_systems {

/// A cache variable that the project offers its users.
struct CMakeOption {
  std::string name;
  std::string type;
  std::string help;
  std::string initial;
  std::string file;  ///< relative to the sources
  Strings values;    ///< its property STRINGS
  /// Of a `cmake_dependent_option`: when it is offered, and its value otherwise.
  std::optional<std::string> condition;
  bool otherwise = false;
};

struct CMakeTrace {
  std::vector<CMakeOption> declared;
  std::set<std::string> files;  ///< the project's that CMake has run
};

/// What files below `source` did, from a file of `--trace-expand --trace-format=json-v1`.
CMakeTrace read_cmake_trace(const std::filesystem::path& trace, const std::filesystem::path& source);

/// The same from the plain trace of CMake 3.16, which does not tell arguments apart. The tree's cache says the rest.
CMakeTrace read_plain_cmake_trace(const std::filesystem::path& trace, const std::filesystem::path& source);

}  // namespace faultline::build_systems
