#include "source/preprocessor/guards.hpp"

#include <algorithm>

#include "source/preprocessor/logical_lines.hpp"
#include "source/words.hpp"

namespace faultline::source {
namespace {

Guard guard_of(const LogicalLine& directive) {
  Guard guard{directive.number, directive.text};
  for (const std::string_view name : identifiers_in(directive.text)) {
    if (name != "defined" && std::ranges::find(guard.macros, name) == guard.macros.end())
      guard.macros.emplace_back(name);
  }
  return guard;
}

void negate(Guard& guard) {
  const std::string defined = guard.macros.size() == 1 ? "defined(" + guard.macros.front() + ")" : "";
  if (guard.condition == defined) {
    guard.condition = "!" + defined;
  } else {
    guard.condition = guard.condition == "!" + defined ? defined : "!(" + guard.condition + ")";
  }
}

/// `#ifndef X`, `#define X` and, last of all, their `#endif`.
bool has_include_guard(const std::vector<LogicalLine>& lines) {
  if (lines.size() < 3 || lines[0].directive != "if" || lines[1].directive != "define" ||
      lines[0].text != "!defined(" + leading_identifier(lines[1].text) + ')') {
    return false;
  }
  std::size_t depth = 1;
  std::size_t at = 1;
  for (; at < lines.size() && depth > 0; ++at) {
    if (lines[at].directive == "if") ++depth;
    if (lines[at].directive == "endif") --depth;
  }
  return at == lines.size();
}

}  // namespace

std::vector<Guard> guards_of(std::string_view text, std::size_t line) {
  std::vector<LogicalLine> lines = logical_lines(text);
  std::erase_if(lines, [](const LogicalLine& each) { return each.directive.empty() && each.text.empty(); });
  std::vector<Guard> guards;
  std::vector<std::size_t> outside;  // for each open #if, how many guards stand before it
  for (std::size_t at = has_include_guard(lines) ? 1 : 0; at < lines.size() && lines[at].number < line; ++at) {
    const std::string& directive = lines[at].directive;
    if (directive == "if") {
      outside.push_back(guards.size());
      guards.push_back(guard_of(lines[at]));
    } else if (!outside.empty() && (directive == "elif" || directive == "else")) {
      negate(guards.back());
      if (directive == "elif") guards.push_back(guard_of(lines[at]));
    } else if (!outside.empty() && directive == "endif") {
      guards.resize(outside.back());
      outside.pop_back();
    }
  }
  return guards;
}

}  // namespace faultline::source
