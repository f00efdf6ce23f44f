#include "source/preprocessor/logical_lines.hpp"

#include <algorithm>

#include "source/words.hpp"
#include "support/wording.hpp"

namespace faultline::source {
namespace {

/// A quote that is not closed, as in `#error can't` or 1'000, opens no literal.
std::size_t length_of_token(std::string_view rest) {
  if (rest[0] != '"' && rest[0] != '\'') return 1;
  const std::size_t end = end_of_literal(rest, 0);
  return rest[end - 1] == rest[0] ? end : 1;
}

std::size_t length_of_blank(std::string_view rest) {
  if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  if (rest.starts_with("//")) return std::min(rest.find('\n'), rest.size());
  return rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\r' ? 1 : 0;
}

/// Takes the line, with its end, off the text.
std::string take_logical_line(std::string_view& text) {
  std::string line;
  while (!text.empty() && text[0] != '\n') {
    if (text.starts_with("\\\n") || text.starts_with("\\\r\n")) {
      text.remove_prefix(text.find('\n') + 1);
    } else if (const std::size_t blank = length_of_blank(text); blank > 0) {
      if (!line.ends_with(' ')) line += ' ';
      text.remove_prefix(blank);
    } else {
      const std::size_t token = length_of_token(text);
      line += text.substr(0, token);
      text.remove_prefix(token);
    }
  }
  text.remove_prefix(text.empty() ? 0 : 1);
  return std::string(trim(line));
}

void split_off_directive(LogicalLine& line) {
  const std::string whole(trim(std::string_view(line.text).substr(1)));
  line.directive = leading_identifier(whole);
  line.text = trim(std::string_view(whole).substr(line.directive.size()));
  if (!is_one_of(line.directive, {"ifdef", "ifndef", "elifdef", "elifndef"})) return;
  line.text = (line.directive.ends_with("ndef") ? "!defined(" : "defined(") + leading_identifier(line.text) + ')';
  line.directive = line.directive.starts_with("el") ? "elif" : "if";
}

}  // namespace

std::vector<LogicalLine> logical_lines(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<LogicalLine> lines;
  for (std::size_t number = 1; !text.empty(); number += std::ranges::count(lines.back().written, '\n')) {
    LogicalLine& line = lines.emplace_back(LogicalLine{number, text});
    line.text = take_logical_line(text);
    line.written.remove_suffix(text.size());
    if (line.text.starts_with('#')) split_off_directive(line);
  }
  return lines;
}

}  // namespace faultline::source
