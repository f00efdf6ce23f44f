// What CMake's files say in branches that one run does not take.
#pragma once

#include "build_systems/options/branches.hpp"

namespace faultline::build_systems {

/// A `message(FATAL_ERROR)`, or a `set()` of a variable, outside functions and loops.
struct CMakeStatement {
  std::size_t line = 0;
  Formula reached;
  std::string variable;  ///< empty for an error
  std::string text;      ///< the message or the value
};

struct CMakeText {
  std::vector<CMakeStatement> statements;  ///< without those that no option is known to lead to
  Strings entangled;  ///< the words of conditions that have several parts, or that stand in another branch
};

CMakeText read_cmake_text(std::string_view text, const ReadAtom& condition);

}  // namespace faultline::build_systems
