#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace faultline::source {

/// A line of C or C++ as the preprocessor sees it: continuations joined, and one space for each comment or run of
/// blanks.
struct LogicalLine {
  std::size_t number = 0;    ///< of its first line, from 1
  std::string_view written;  ///< with its line end
  /// Such as "define"; empty for code. Every directive that has a condition is an "if" or an "elif".
  std::string directive;
  /// What follows the directive's name, or the code. `#ifndef X` has "!defined(X)".
  std::string text;

  [[nodiscard]] bool is_conditional() const {
    return directive == "if" || directive == "elif" || directive == "else" || directive == "endif";
  }
};

/// They point into the text, and together hold all of it but a byte-order mark.
std::vector<LogicalLine> logical_lines(std::string_view text);

}  // namespace faultline::source
