#include "source/words.hpp"

#include <cctype>
#include "support/wording.hpp"

namespace faultline::source {

std::size_t end_of_literal(std::string_view code, std::size_t start) {
  for (std::size_t at = start + 1; at < code.size(); at += code[at] == '\\' ? 2 : 1) {
    if (code[at] == '\n') return at;
    if (code[at] == code[start]) return at + 1;
  }
  return code.size();
}

std::vector<std::string_view> identifiers_in(std::string_view code) {
  const auto in_word = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_' || letter > 127; };
  std::vector<std::string_view> names;
  for (std::size_t at = 0; at < code.size();) {
    const std::size_t start = at;
    while (at < code.size() && in_word(code[at])) ++at;
    if (at == start) {
      at = code[at] == '"' || code[at] == '\'' ? end_of_literal(code, at) : at + 1;
    } else if (code[start] < '0' || code[start] > '9') {
      names.push_back(code.substr(start, at - start));
    }
  }
  return names;
}

std::string leading_identifier(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, is_word_character)};
}

}  // namespace faultline::source
