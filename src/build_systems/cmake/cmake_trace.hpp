#pragma once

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

/// The options that files below `source` declare, from a file of `--trace-expand --trace-format=json-v1`.
std::vector<CMakeOption> read_cmake_trace(const std::filesystem::path& trace, const std::filesystem::path& source);

}  // namespace faultline::build_systems
