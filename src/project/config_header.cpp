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
  static const Pattern undefined(
      R"([ \t]*(?:/\*[ \t]*)?#[ \t]*undef[ \t]+(\w+)[ \t]*(?:\*/[ \t]*|//.*|/\*.*\*/[ \t]*)?)");
  static const Pattern remark(R"((?s)/[/*].*)");
  HeaderLine found{.number = line.number, .written = without_line_end(line.written)};
  found.is_active = line.directive == "define";
  std::optional<Pattern::Match> match;
  if (found.is_active) match = active.match(line.text);
  if (line.directive.empty() && line.text.empty()) match = commented.match(found.written);
  if (const auto undone = undefined.match(found.written); undone && !match) {
    found.name = (*undone)[1];
    found.is_undef = true;
    return found;
  }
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

/// The conditionals around a line.
class Conditionals {
 public:
  /// Fills in what they say of the definition. Returns false for that of the include guard.
  bool place(HeaderLine& line) {
    line.is_default = std::ranges::count(open_, line.name) > 0;
    const bool guards_file = line.is_active && line.is_default && open_.size() == 1 && !has_definitions_ &&
                             (line.value.empty() || (line.name + '_').find("_H_") != std::string::npos);
    include_guards_ += guards_file ? 1 : 0;
    line.is_conditional = open_.size() > include_guards_ + (line.is_default ? 1 : 0);
    return !guards_file;
  }

  void pass(const source::LogicalLine& line) {
    has_definitions_ |= line.directive == "define";
    if (line.directive == "if") open_.emplace_back(macro_lacked_by(line.text));
    if ((line.directive == "else" || line.directive == "elif") && !open_.empty()) open_.back().clear();
    if (line.directive == "endif" && !open_.empty()) open_.pop_back();
    include_guards_ = std::min(include_guards_, open_.size());
  }

 private:
  std::vector<std::string> open_;  ///< for each, the macro that it lacks, if that is all it asks
  std::size_t include_guards_ = 0;
  bool has_definitions_ = false;
};

}  // namespace

std::vector<HeaderLine> header_lines(std::string_view text) {
  constexpr std::size_t longest_comment = 2000;
  std::vector<HeaderLine> lines;
  Conditionals conditionals;
  bool comment_is_over = true;
  std::string comment;
  for (const source::LogicalLine& line : source::logical_lines(text)) {
    std::optional<HeaderLine> found = definition_in(line);
    const bool is_comment = !found && line.directive.empty() && line.text.empty() && !trim(line.written).empty();
    if (!found && line.directive.empty() && comment_is_over) comment.clear();
    if (is_comment && comment.size() < longest_comment)
      comment.append(comment.empty() ? "" : " ").append(words_of_comment(line.written.substr(0, longest_comment)));
    comment_is_over = !is_comment;
    if (found && found->comment.empty()) found->comment = comment;
    const bool is_placed = found && conditionals.place(*found);
    if (is_placed && (line.directive != "undef" || !found->is_conditional)) lines.push_back(std::move(*found));
    conditionals.pass(line);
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
  std::size_t done = 0;
  for (const HeaderLine& line : lines) {
    const auto setting = settings.find(line.name);
    if (setting == settings.end() || rank(line) < best_rank[line.name]) continue;
    if (!line.is_active && !switched_on.insert(line.name).second) continue;
    const std::optional<std::string> replacement = replacement_of(line, setting->second);
    if (!replacement) continue;
    const auto start = static_cast<std::size_t>(line.written.begin() - text.begin());
    edited.append(text.substr(done, start - done))
        .append(*replacement)
        .append(std::ranges::count(line.written, '\n'), '\n');
    done = start + line.written.size();
  }
  return edited.append(text.substr(done));
}

}  // namespace faultline::project
