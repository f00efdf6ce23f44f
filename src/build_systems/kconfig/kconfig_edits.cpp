#include "build_systems/kconfig/kconfig_edits.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/option_names.hpp"
#include "project/project_files.hpp"
#include "support/pattern.hpp"

namespace faultline::build_systems {
namespace {

/// After the line with the symbol's type, and with that line's start, which in a source file is that of a comment.
std::optional<FileEdit> dependency_of(const project::Project& project, const std::string& symbol,
                                      const std::string& condition) {
  static const Pattern entry(
      R"((?m)^(?://config:)?\s*(?:menu)?config\s+(\w+)\s*\n((?://config:)?[ \t]+)(?:bool|tristate).*)");
  for (const std::filesystem::path& name : project::files_in(project.build.source)) {
    if (!project::is_build_file(name) && !project::is_c_or_cpp_unit(name) && name.extension() != ".src") continue;
    const auto [file, text] = read_build_file(project, name);
    for (const Pattern::Match& match : entry.find_all(text)) {
      if (match[1] == symbol)
        return FileEdit{file, lines_through(text, match[0]), 0, fmt::format("{}depends on {}\n", match[2], condition)};
    }
  }
  return std::nullopt;
}

}  // namespace

/// The first symbol that is on in a branch comes to depend on the opposite of the rest.
std::vector<FileEdits> forbid_in_kconfig(const project::Project& project, AnyOf branches,
                                         const std::string& /*message*/) {
  const auto literal_text = [&](Literal literal) -> std::string {
    const std::string& name = project.model[literal.feature()].name;
    if (!is_own_option(project, literal)) return {};
    if (option_of(name) != name)
      return option_of(name) + (literal.selected() ? "=" : "!=") + name.substr(option_of(name).size() + 1);
    return literal.selected() ? name : '!' + name;
  };
  FileEdits edits;
  for (Interaction rest : branches) {
    const auto on = std::ranges::find_if(
        rest, [&](Literal each) { return each.selected() && valued_option(project.model[each.feature()]).empty(); });
    if (on == rest.end()) return {};
    const std::string symbol = literal_text(*on);
    rest.erase(on);
    const std::string condition = condition_text(std::array{negated(rest)}, literal_text, " || ", "");
    const std::optional<FileEdit> edit = condition.empty() ? std::nullopt : dependency_of(project, symbol, condition);
    if (!edit) return {};
    edits.push_back(*edit);
  }
  return {edits};
}

}  // namespace faultline::build_systems
