#include "scanning/learning/build_lines.hpp"

#include <map>
#include <set>

#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "support/wording.hpp"

namespace faultline::scanning {
namespace {

/// The lines of a file, with those that a backslash continues put together.
Strings joined_lines(std::string_view text) {
  Strings lines(1);
  for (std::string_view line : split_lines(text)) {
    line = trim(line);
    const bool goes_on = line.ends_with('\\');
    (lines.back() += line.substr(0, line.size() - (goes_on ? 1 : 0))) += ' ';
    if (!goes_on) lines.emplace_back();
  }
  return lines;
}

/// Finds the units that a line names, itself or through a variable that an earlier line has filled.
class UnitLists {
 public:
  std::set<std::string> units_in(std::string_view line) {
    static const Pattern unit(R"((\w+)\.(?:l?o|c|cc|cpp|cxx)\b)");
    static const Pattern use(R"(\$[({](\w+)[)}])");
    static const Pattern assignment(R"(^(\w+) *[:?]?=)");
    std::set<std::string> units;
    for (const Pattern::Match& name : unit.find_all(line)) units.insert(lower_case(name[1]));
    for (const Pattern::Match& variable : use.find_all(line)) {
      if (const auto list = lists_.find(std::string(variable[1])); list != lists_.end())
        units.insert(list->second.begin(), list->second.end());
    }
    if (const std::string variable(assignment.capture(line)); !variable.empty()) lists_[variable] = units;
    return units;
  }

 private:
  std::map<std::string, std::set<std::string>> lists_;
};

void add_macros_and_flags(std::string_view line, const std::string& context, BuildLines& lines) {
  constexpr std::size_t most_for_one_name = 12;
  static const Pattern macro_or_flag(R"((?:-D|\b)([A-Z][A-Z0-9_]{2,})\b|[\s"'=](-[Wfm][\w=-]+))");
  for (const Pattern::Match& found : macro_or_flag.find_all(line)) {
    const std::string name = lower_case(found[found[1].empty() ? 2 : 1]);
    if (lines.count(name) < most_for_one_name) lines.emplace(name, context);
  }
}

}  // namespace

void add_build_lines(std::string_view text, BuildLines& lines) {
  constexpr std::size_t longest_line = 300;
  constexpr std::size_t deepest = 4;
  constexpr std::size_t most_for_one_unit = 64;
  static const Pattern opens(R"((?i)^(if|ifn?eq|ifn?def)\b)");
  static const Pattern goes_on(R"((?i)^(else ?if|elif))");
  static const Pattern closes(R"((?i)^(endif|fi)\b|; *fi\b)");
  Strings around;
  UnitLists lists;
  for (const std::string& whole : joined_lines(text)) {
    if (whole.starts_with('#')) continue;
    const std::string_view line = std::string_view(whole).substr(0, longest_line);
    const bool is_test = opens.occurs_in(line) || goes_on.occurs_in(line);
    if (opens.occurs_in(line)) around.emplace_back();
    if (is_test && !around.empty()) around.back() += line;
    std::string context(line);
    for (std::size_t at = around.size() - std::min(around.size(), deepest); at < around.size(); ++at)
      context += around[at];
    const bool is_closed = closes.occurs_in(whole);
    if (is_closed && !around.empty()) around.pop_back();
    if (is_test && !is_closed) continue;
    for (const std::string& unit : lists.units_in(whole)) {
      if (lines.count(unit) < most_for_one_unit) lines.emplace(unit, context);
    }
    if (context != line) add_macros_and_flags(line, context, lines);
  }
}

void add_kconfig_lines(std::string_view text, BuildLines& lines) {
  static const Pattern symbol(R"(^\s*(?:menu)?config\s+(\w+))");
  static const Pattern has_value(R"(^\s+(string|int|hex)\b)");
  static const Pattern dependency(R"(^\s+depends on\s+(.*))");
  std::string macro;
  bool is_valued = false;
  for (const std::string_view line : split_lines(text)) {
    if (symbol.occurs_in(line)) {
      macro = "config_" + lower_case(symbol.capture(line));
      is_valued = false;
    }
    is_valued |= has_value.occurs_in(line);
    if (is_valued && dependency.occurs_in(line))
      lines.emplace(macro, std::string(mere_hint).append(dependency.capture(line)));
  }
}

}  // namespace faultline::scanning
