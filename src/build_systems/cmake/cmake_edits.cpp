#include "build_systems/cmake/cmake_edits.hpp"

#include <fmt/core.h>

#include <set>

#include "model/option_names.hpp"
#include "support/line_diff.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

/// The line after the last declaration of one of the options, and after the blocks around that. 0 if there is none.
std::size_t line_after_options(const std::string& text, const std::set<std::string, std::less<>>& options) {
  static const Pattern command(R"x((?m)^[ \t]*(\w+)[ \t]*\(\s*(\w*)(?:"(?:[^"\\]|\\.)*"|#.*|\([^()]*\)|[^()"#])*\))x");
  static const Pattern opens("if|foreach|while|function|macro|block");
  static const Pattern declares(R"(\w*option|set)");
  std::size_t line = 0;
  int depth = 0;
  bool is_due = false;
  for (const Pattern::Match& match : command.find_all(text)) {
    const std::string name = lower_case(match[1]);
    depth += opens.matches_all_of(name) ? 1 : 0;
    depth -= name.starts_with("end") && opens.matches_all_of(name.substr(3)) ? 1 : 0;
    is_due |= declares.matches_all_of(name) && options.contains(match[2]);
    // A list of options stays whole.
    is_due |= line > 0 && name == "option" && lines_through(text, match[1]) == line + 1;
    if (depth == 0 && std::exchange(is_due, false)) line = lines_through(text, match[0]);
  }
  return line;
}

}  // namespace

std::string cmake_only_if(const project::Project& project, AnyOf branches, const std::string& lines) {
  const auto literal_text = [&](Literal literal) -> std::string {
    if (!is_own_option(project, literal)) return {};
    const std::string& name = project.model[literal.feature()].name;
    const std::string option = option_of(name);
    const std::string test =
        option == name ? name : fmt::format(R"({} STREQUAL "{}")", option, name.substr(option.size() + 1));
    return literal.selected() ? test : "NOT " + test;
  };
  const std::string condition = condition_text(branches, literal_text, " AND ", " OR ");
  return condition.empty() ? "" : fmt::format("if({})\n{}endif()\n", condition, lines);
}

std::vector<FileEdits> forbid_in_cmake(const project::Project& project, AnyOf branches, const std::string& message) {
  const auto [file, text] = read_build_file(project, "CMakeLists.txt");
  const std::string rule =
      cmake_only_if(project, branches, fmt::format("{}message(FATAL_ERROR \"{}\")\n", indentation_of(text), message));
  if (rule.empty()) return {};
  std::set<std::string, std::less<>> options;
  for (const Interaction& branch : branches) {
    for (const Literal literal : branch) options.insert(option_of(project.model[literal.feature()].name));
  }
  std::vector<FileEdits> ways;
  if (const std::size_t line = line_after_options(text, options); line > 0)
    ways.push_back({{file, line, 0, '\n' + rule}});
  // The options of subfolders are known only after those have been read.
  ways.push_back({{file, lines_with_ends(text).size(), 0, '\n' + rule}});
  return ways;
}

}  // namespace faultline::build_systems
