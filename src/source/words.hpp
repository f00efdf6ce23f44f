#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace faultline::source {

/// The identifiers and keywords in a piece of code that was not parsed, outside its string and character literals.
std::vector<std::string_view> identifiers_in(std::string_view code);

/// The identifier with which the text starts.
std::string leading_identifier(std::string_view text);

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

inline bool starts_with_one_of(std::string_view word, std::initializer_list<std::string_view> prefixes) {
  return std::ranges::any_of(prefixes, [word](std::string_view prefix) { return word.starts_with(prefix); });
}

/// The index after the string or character literal that opens at `start`; an unclosed one ends with its line.
std::size_t end_of_literal(std::string_view code, std::size_t start);

}  // namespace faultline::source
