#include "source/parsing/gnu_extensions.hpp"

#include <algorithm>

#include "source/words.hpp"

namespace faultline::source {
namespace {

struct ArgumentList {
  std::size_t first_comma = 0;  ///< or the closing parenthesis
  std::size_t close = 0;
};

/// Both are the end of the text if the parenthesis is never closed.
ArgumentList arguments_from(std::string_view text, std::size_t open) {
  ArgumentList list{text.size(), open};
  for (std::size_t depth = 0; list.close < text.size(); ++list.close) {
    const char letter = text[list.close];
    if (letter == '"' || letter == '\'') list.close = end_of_literal(text, list.close) - 1;
    if (letter == ',' && depth == 1) list.first_comma = std::min(list.first_comma, list.close);
    if (letter == '(') ++depth;
    if (letter == ')' && --depth == 0) break;
  }
  list.first_comma = std::min(list.first_comma, list.close);
  return list;
}

}  // namespace

void blank_gnu_extensions(std::string& text) {
  std::size_t done = 0;
  const auto blank = [&](std::size_t from, std::size_t to) {
    std::replace_if(
        text.data() + from, text.data() + to, [](char letter) { return letter != '\n'; }, ' ');
    done = to;
  };
  for (const std::string_view word : identifiers_in(text)) {
    const std::size_t start = word.data() - text.data();
    if (start < done || !word.starts_with("__")) continue;
    if (word == "__extension__") blank(start, start + word.size());
    const bool is_decoration = is_one_of(word, {"__attribute__", "__attribute", "__declspec"});
    const bool is_type = is_one_of(word, {"__typeof__", "__typeof"});
    const bool takes_type = word == "__builtin_va_arg";
    const bool takes_only_types = is_one_of(word, {"__builtin_offsetof", "__builtin_types_compatible_p"});
    if (!is_decoration && !is_type && !takes_type && !takes_only_types) continue;
    const std::size_t open = text.find_first_not_of(" \t\n", start + word.size());
    if (open == std::string::npos || text[open] != '(') continue;
    const auto [first_comma, close] = arguments_from(text, open);
    if (close == text.size()) return;
    if (is_decoration || is_type) {
      blank(is_type ? open : start, close + 1);
    } else {
      blank(takes_type ? first_comma : open + 1, close);
    }
  }
}

}  // namespace faultline::source
