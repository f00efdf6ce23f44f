#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace faultline::source {

/// A condition of the preprocessor under which a line is compiled.
struct Guard {
  std::size_t line = 0;   ///< of the `#if`, `#ifdef`, `#ifndef` or `#elif`
  std::string condition;  ///< what must hold: "defined(A)", or "!(B > 1)" for a branch that must not be taken
  std::vector<std::string> macros;

  bool operator==(const Guard&) const = default;
};

/// The conditions around a line of C or C++ text as written, outermost first. A header's include guard is not one.
std::vector<Guard> guards_of(std::string_view text, std::size_t line);

}  // namespace faultline::source
