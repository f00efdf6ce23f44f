#include "mending/source_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "mending/guard_text.hpp"
#include "support/line_diff.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::mending {
namespace {

bool is_blank(const source::LogicalLine& line) { return line.directive.empty() && line.text.empty(); }

/// Without literals, and without the brace of a namespace or of `extern "C"`.
std::string bare_code(const std::string& code) {
  static const Pattern inert(R"x(extern ?"C" ?\{|\bnamespace\b[\w :]*\{|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)+')x");
  return std::string(trim(inert.replace(code, "")));
}

}  // namespace

SourceFile::SourceFile(std::string file, std::string text)
    : name(std::move(file)), text_(std::move(text)), lines_(source::logical_lines(text_)) {
  find_arms();
  find_items();
}

void SourceFile::find_arms() {
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < lines_.size(); ++at) {
    const std::string& directive = lines_[at].directive;
    if (!lines_[at].is_conditional() || (directive != "if" && open.empty())) continue;
    std::size_t opening = at;
    if (directive != "if") {
      Arm& ended = arms_[open.back()];
      ended.end = at;
      ended.is_alone = directive == "endif" && ended.at == ended.opening;
      opening = ended.opening;
      open.pop_back();
    }
    if (directive == "endif") continue;
    open.push_back(arms_.size());
    arms_.push_back({at, lines_.size(), opening});
  }
  if (arms_.empty() || !arms_[0].is_alone || has_code(0, arms_[0].at) || has_code(arms_[0].end + 1, lines_.size()))
    return;
  const auto next =
      std::find_if_not(lines_.begin() + static_cast<std::ptrdiff_t>(arms_[0].at) + 1, lines_.end(), is_blank);
  if (next->directive != "define" || macros_in({lines_[arms_[0].at].text}) != macros_in({next->text})) return;
  include_guard_ = arms_[0];
  arms_.erase(arms_.begin());
}

/// Each arm of a conditional starts at the depth that its #if had.
void SourceFile::find_items() {
  std::vector<std::ptrdiff_t> depths;
  std::ptrdiff_t depth = 0;
  std::optional<std::size_t> start;
  for (std::size_t at = 0; at < lines_.size(); ++at) {
    const std::string& directive = lines_[at].directive;
    if (directive == "if") depths.push_back(depth);
    if (!depths.empty() && (directive == "elif" || directive == "else")) depth = depths.back();
    if (!depths.empty() && directive == "endif") depths.pop_back();
    const std::string code = directive.empty() ? bare_code(lines_[at].text) : "";
    const bool is_macro = directive == "define" && !start;
    if (code.empty() && !is_macro) continue;
    start = start.value_or(at);
    depth = std::max<std::ptrdiff_t>(0, depth + std::ranges::count(code, '{') - std::ranges::count(code, '}'));
    if (!is_macro && (depth > 0 || (!code.ends_with(';') && !code.ends_with('}')))) continue;
    std::size_t first = *start;
    while (first > 0 && is_blank(lines_[first - 1]) && !trim(lines_[first - 1].written).empty()) --first;
    items_.push_back({first, *std::exchange(start, std::nullopt), at + 1});
  }
}

std::size_t SourceFile::place_of(std::size_t number) const {
  return std::max<std::ptrdiff_t>(
             1, std::ranges::upper_bound(lines_, number, {}, &source::LogicalLine::number) - lines_.begin()) -
         1;
}

std::optional<Item> SourceFile::item_at(std::size_t place) const {
  const auto item = std::ranges::upper_bound(items_, place, {}, &Item::end);
  return item == items_.end() || item->code > place ? std::nullopt : std::optional(*item);
}

std::string SourceFile::head_of(const Item& item) const {
  std::string head;
  for (std::size_t at = item.code; at < item.end && head.find_first_of("{=") == std::string::npos; ++at)
    head += lines_[at].is_conditional() ? "" : lines_[at].text + ' ';
  return head.substr(0, head.find_first_of("{="));
}

bool SourceFile::is_balanced(std::size_t first, std::size_t end) const {
  return std::ranges::all_of(
      arms_, [&](const Arm& arm) { return (first <= arm.at && arm.at < end) == (first <= arm.end && arm.end < end); });
}

bool SourceFile::has_code(std::size_t first, std::size_t end) const {
  return first < end && !std::ranges::all_of(std::span(lines_).subspan(first, end - first), is_blank);
}

std::vector<Arm> SourceFile::arms_around(std::size_t place) const {
  std::vector<Arm> around;
  std::ranges::copy_if(arms_, std::back_inserter(around),
                       [&](const Arm& arm) { return arm.at < place && place < arm.end; });
  return around;
}

Strings SourceFile::tests_of(const Arm& arm) const {
  Strings tests;
  for (const Arm& earlier : arms_) {
    if (earlier.opening == arm.opening && earlier.at < arm.at) tests.push_back(negation_of(lines_[earlier.at].text));
  }
  if (lines_[arm.at].directive != "else")
    std::ranges::move(operands_of(lines_[arm.at].text, "&&"), std::back_inserter(tests));
  return tests;
}

std::size_t SourceFile::items_in(const Arm& arm) const {
  return std::ranges::count_if(items_, [&](const Item& item) { return arm.at < item.code && item.end <= arm.end; });
}

bool SourceFile::holds_module(const Arm& arm) const { return items_in(arm) > 1 && 2 * items_in(arm) > items_.size(); }

build_systems::FileEdit SourceFile::insert(std::size_t place, std::string text) const {
  return {name, place < lines_.size() ? lines_[place].number - 1 : lines_with_ends(text_).size(), 0, std::move(text)};
}

build_systems::FileEdit SourceFile::replace(std::size_t place, std::string text) const {
  return {name, lines_[place].number - 1, lines_with_ends(lines_[place].written).size(), std::move(text)};
}

std::string SourceFile::extended(const Arm& arm, std::string_view sign, const std::string& operand) const {
  constexpr std::size_t usual_width = 80;
  static const Pattern parts(R"((?s)(\s*#\s*(?:el)?if)(n?def)?(\s*)(.*?)([ \t]*(?:/[*/].*?)?)\s*)");
  const source::LogicalLine& line = lines_[arm.at];
  const std::optional<Pattern::Match> match = parts.match(line.written);
  // A comment within the test, or before the directive, is lost.
  const bool is_plain = match && std::ranges::all_of(source::logical_lines((*match)[5]), is_blank);
  const bool binds_loosely =
      line.text.find('?') != std::string::npos || (sign == "&&" && operands_of(line.text, "||").size() > 1);
  std::string text = is_plain && (*match)[2].empty() && !binds_loosely
                         ? fmt::format("{}{}{}", (*match)[1], (*match)[3], (*match)[4])
                         : fmt::format("{} {}", is_plain ? std::string((*match)[1]) : '#' + line.directive,
                                       binds_loosely ? '(' + line.text + ')' : line.text);
  const std::size_t width = text.size() - (text.rfind('\n') + 1) + sign.size() + operand.size() + 2;
  return fmt::format("{} {} {}{}{}\n", text, sign, width > usual_width ? "\\\n    " : "", operand,
                     is_plain ? (*match)[5] : "");
}

std::string SourceFile::indented_like(std::size_t place, const std::string& directive) const {
  static const Pattern start(R"(^([ \t]*#[ \t]*))");
  const std::string_view found = start.capture(lines_[place].written);
  return found.empty() ? directive : std::string(found) + directive.substr(1);
}

}  // namespace faultline::mending
