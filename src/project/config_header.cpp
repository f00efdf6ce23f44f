#include "project/config_header.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "source/preprocessor/logical_lines.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::project {
namespace {

std::string bare_value(std::string_view value) {
  static const Pattern bracketed(R"(\( *([\w+-]+) *\))");
  const auto inner = bracketed.match(trim(value));
  return std::string(inner ? (*inner)[1] : trim(value));
}

std::string words_of_comment(std::string_view text) {
  static const Pattern marks(R"((?m)/\*+[!<]*|\*+/|//+[!<]*|^\s*\*+|[\\@](def \w+|brief))");
  static const Pattern blanks(R"(\s+)");
  return std::string(trim(blanks.replace(marks.replace(std::string(text), " "), " ")));
}

/// Without the rest that `logical_lines` counts in.
std::string_view without_line_end(std::string_view written) {
  return written.substr(0, written.find_last_not_of("\r\n") + 1);
}

std::optional<HeaderLine> definition_in(const source::LogicalLine& line) {
  static const Pattern active(R"((\w+)(?: (.*))?)");
  static const Pattern commented(
      R"((?s)\s*(?://+|/\*+)[ \t]*#[ \t]*define[ \t]+(\w+)(?:[ \t]+([^\n]*?))??[ \t]*((?:/[/*]|\*/).*)?)");
  static const Pattern remark(R"((?s)/[/*].*)");
  HeaderLine found{.number = line.number, .written = without_line_end(line.written)};
  found.is_active = line.directive == "define";
  std::optional<Pattern::Match> match;
  if (found.is_active) match = active.match(line.text);
  if (line.directive.empty() && line.text.empty()) match = commented.match(found.written);
  if (!match) return std::nullopt;
  found.name = (*match)[1];
  found.value = bare_value((*match)[2]);
  const auto beside = remark.find(found.is_active ? found.written : (*match)[3]);
  if (beside) found.comment = words_of_comment(beside->front());
  return found;
}

/// The macro X of `#ifndef X`, also where a tool for documentation is let in too.
std::string_view macro_lacked_by(const std::string& condition) {
  static const Pattern lacks(R"(^! ?defined ?\(? ?(\w+) ?\)?(?: ?\|\| ?defined ?\(? ?\w*DOXYGEN\w* ?\)?)?$)");
  return lacks.capture(condition);
}

std::optional<std::string> replacement_of(const HeaderLine& line, const HeaderSetting& setting) {
  using Kind = HeaderSetting::Kind;
  const auto defined_as = [&](const std::string& value) {
    return line.is_active && line.value == value ? std::nullopt
                                                 : std::optional(fmt::format("#define {} {}", line.name, value));
  };
  if (setting.kind == Kind::value) return defined_as(setting.value);
  if (setting.kind == Kind::on) return defined_as(line.value == "0" ? "1" : line.value);
  if (!line.is_active) return std::nullopt;
  return setting.kind == Kind::off && (line.value == "0" || line.value == "1") ? defined_as("0") : "";
}

}  // namespace

std::vector<HeaderLine> header_lines(std::string_view text) {
  std::vector<HeaderLine> lines;
  std::vector<std::string> open;  // for each #if around the line, the macro that it lacks, if that is all it asks
  std::size_t include_guards = 0;
  bool has_directives = false;
  bool comment_is_over = true;
  std::string comment;
  for (const source::LogicalLine& line : source::logical_lines(text)) {
    std::optional<HeaderLine> found = definition_in(line);
    if (found) {
      found->is_default = std::ranges::count(open, found->name) > 0;
      const bool guards_file = found->is_active && found->is_default && open.size() == 1 && !has_directives &&
                               (found->value.empty() || (found->name + '_').find("_H_") != std::string::npos);
      include_guards += guards_file ? 1 : 0;
      found->is_conditional = open.size() > include_guards + (found->is_default ? 1 : 0);
      if (found->comment.empty()) found->comment = comment;
      if (!guards_file) lines.push_back(std::move(*found));
    } else if (line.directive.empty() && line.text.empty() && !trim(line.written).empty()) {
      comment = (comment_is_over ? "" : comment + ' ') + words_of_comment(line.written);
    } else if (line.directive.empty() && comment_is_over) {
      comment.clear();
    }
    comment_is_over = found || !line.directive.empty() || trim(line.written).empty();
    has_directives |= line.directive == "define";
    if (line.directive == "if") open.emplace_back(macro_lacked_by(line.text));
    if ((line.directive == "else" || line.directive == "elif") && !open.empty()) open.back().clear();
    if (line.directive == "endif" && !open.empty()) open.pop_back();
    include_guards = std::min(include_guards, open.size());
  }
  return lines;
}

std::string with_settings(std::string_view text, const std::map<std::string, HeaderSetting>& settings) {
  std::vector<HeaderLine> lines = header_lines(text);
  // What the header derives under a condition is not the user's to change, unless the macro has no other line.
  std::map<std::string, int> best_rank;
  const auto rank = [](const HeaderLine& line) { return (line.is_conditional ? 0 : 2) + (line.is_active ? 1 : 0); };
  for (const HeaderLine& line : lines) best_rank[line.name] = std::max(best_rank[line.name], rank(line));

  std::string edited;
  std::set<std::string> switched_on;
  const char* done = text.data();
  for (const HeaderLine& line : lines) {
    const auto setting = settings.find(line.name);
    if (setting == settings.end() || rank(line) < best_rank[line.name]) continue;
    if (!line.is_active && !switched_on.insert(line.name).second) continue;
    const std::optional<std::string> replacement = replacement_of(line, setting->second);
    if (!replacement) continue;
    edited.append(done, line.written.data()).append(*replacement).append(std::ranges::count(line.written, '\n'), '\n');
    done = line.written.data() + line.written.size();
  }
  return edited.append(done, text.data() + text.size());
}

}  // namespace faultline::project
