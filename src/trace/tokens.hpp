// Splits C and C++ text into words and signs without preprocessing it, so that code under every guard is seen.
#pragma once

#include <string_view>
#include <vector>

namespace faultline::trace {

struct Token {
  std::string_view text;  ///< a name, a number or one sign; a string or a character is its opening quote
  bool in_directive = false;
  bool starts_line = false;  ///< nothing is before it, not even a space
};

/// Without comments.
std::vector<Token> tokens_of(std::string_view text);

}  // namespace faultline::trace
