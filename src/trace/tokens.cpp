#include "trace/tokens.hpp"

#include <algorithm>
#include <utility>

#include "support/wording.hpp"

namespace faultline::trace {
namespace {

/// A literal that is not closed, as an apostrophe in the text of an #error, ends with its line.
std::size_t end_of_literal(std::string_view text, std::size_t at) {
  const char quote = text[at++];
  while (at < text.size() && text[at] != quote && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
  return at < text.size() && text[at] == quote ? at + 1 : at;
}

/// `at` itself if nothing is to be skipped there.
std::size_t end_of_blank(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  if (rest.starts_with("/*")) return std::min(text.find("*/", at + 2), text.size()) + 2;
  if (rest.starts_with("//")) return std::min(text.find('\n', at), text.size());
  if (rest.starts_with("\\\n")) return at + 2;
  if (rest.starts_with("\\\r\n")) return at + 3;
  return rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\r' || rest[0] == '\f' ? at + 1 : at;
}

}  // namespace

std::vector<Token> tokens_of(std::string_view text) {
  std::vector<Token> tokens;
  bool in_directive = false;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = std::exchange(at, end_of_blank(text, at));
    if (at != start) continue;
    const char first = text[at++];
    if (first == '\n') {
      in_directive = false;
      continue;
    }
    in_directive = in_directive || first == '#';
    while (is_word_character(first) && at < text.size() && is_word_character(text[at])) ++at;
    tokens.push_back({text.substr(start, at - start), in_directive, start == 0 || text[start - 1] == '\n'});
    if (first == '"' || first == '\'') at = end_of_literal(text, start);
  }
  return tokens;
}

}  // namespace faultline::trace
