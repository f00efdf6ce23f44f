#include "build_systems/meson/meson_edits.hpp"

#include <fmt/core.h>

#include "build_systems/meson/meson.hpp"
#include "model/option_names.hpp"
#include "support/pattern.hpp"

namespace faultline::build_systems {

std::string meson_only_if(const project::Project& project, AnyOf branches, const std::string& lines) {
  static const Pattern type(R"(\btype\s*:\s*'(\w+)')");
  std::map<std::string, std::string> types;
  for (const auto& [name, declaration] : meson_declarations(project.build.source))
    types[name] = type.capture(declaration);
  const auto literal_text = [&](Literal literal) -> std::string {
    if (!is_own_option(project, literal)) return {};
    const std::string& name = project.model[literal.feature()].name;
    const std::string option = option_of(name);
    const std::string value = fmt::format("get_option('{}')", option);
    if (option != name)
      return fmt::format("{0} {1} {2}{3}{2}", value,
                         literal.selected() ? "==" : "!=", types[option] == "integer" ? "" : "'",
                         name.substr(option.size() + 1));
    if (types[option] == "feature") return value + (literal.selected() ? ".enabled()" : ".disabled()");
    return literal.selected() ? value : "not " + value;
  };
  const std::string condition = condition_text(branches, literal_text, " and ", " or ");
  return condition.empty() ? "" : fmt::format("if {}\n{}endif\n", condition, lines);
}

std::vector<FileEdits> forbid_in_meson(const project::Project& project, AnyOf branches, const std::string& message) {
  static const Pattern project_call(R"((?m)^\s*project\s*\((?:'[^']*'|#.*|\((?:[^()]|\([^()]*\))*\)|[^()'#])*\))");
  const auto [file, text] = read_build_file(project, "meson.build");
  const std::string rule =
      meson_only_if(project, branches, fmt::format("{}error('{}')\n", indentation_of(text), message));
  const std::optional<Pattern::Match> call = project_call.find(text);
  if (rule.empty() || !call) return {};
  return {{{file, lines_through(text, call->front()), 0, '\n' + rule}}};
}

}  // namespace faultline::build_systems
