#include "build_systems/kconfig/kconfig.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <iomanip>
#include <sstream>

#include "build_systems/build_steps.hpp"
#include "build_systems/make/make.hpp"
#include "build_systems/overrides.hpp"
#include "project/project_files.hpp"
#include "project/source_copy.hpp"
#include "project/variables.hpp"
#include "support/text_file.hpp"

namespace faultline::build_systems {
namespace {

/// Kconfig takes its prefix from a variable of its environment, to which make adds those among its arguments.
std::string config_prefix(const BuildContext& context) {
  const std::string name = "CONFIG_";
  std::string value = name;
  if (const char* inherited = std::getenv(name.c_str())) value = inherited;
  if (context.environment.contains(name)) value = context.environment.at(name);
  for (const std::string& argument : system_arguments(context)) {
    if (argument.starts_with(name + '=')) value = argument.substr(name.size() + 1);
  }
  return value;
}

/// By their names in .config. A tristate is the features X and X=m, and is off if neither is selected.
process::Environment asked_symbols(const BuildContext& context, const std::string& prefix) {
  process::Environment values;
  for (const auto& [name, selected] :
       project::plain_settings(context.project.model, context.configuration, context.project.mappings)) {
    const std::string option = valued_option({name});
    if (option.empty()) {
      if (selected) values[prefix + name] = "y";
      values.try_emplace(prefix + name, "n");
    } else if (selected) {
      values[prefix + option] = name.substr(option.size() + 1);
    }
  }
  return values;
}

std::string dot_config(const process::Environment& symbols) {
  std::string text;
  for (const auto& [name, value] : symbols) {
    text += value == "n" ? fmt::format("# {} is not set\n", name) : fmt::format("{}={}\n", name, value);
  }
  return text;
}

/// Kconfig drops a string that has no quotes. Only the file that it writes shows which symbols are strings. Returns
/// whether any value changed.
bool quote_kconfig_strings(process::Environment& asked, const process::Environment& kept) {
  bool changed = false;
  for (auto& [name, value] : asked) {
    if (value == "n" || value.starts_with('"') || !kept.contains(name) || !kept.at(name).starts_with('"')) continue;
    std::ostringstream text;
    text << std::quoted(value);
    value = text.str();
    changed = true;
  }
  return changed;
}

std::vector<toolchain::Diagnostic> kconfig_overrides(const process::Environment& asked,
                                                     const process::Environment& kept, const std::string& prefix) {
  std::vector<toolchain::Diagnostic> changed;
  for (const auto& [name, value] : asked) {
    const auto found = kept.find(name);
    const std::string real = found == kept.end() ? "n" : found->second;
    if (real != value)
      changed.push_back(
          overridden_option(name.substr(prefix.size()), fmt::format("it becomes {} instead of {}", real, value)));
  }
  return changed;
}

toolchain::Step build_with_kconfig(const BuildContext& context, TimeLimit time_limit) {
  project::copy_sources(context.project.build.source, context.folder);
  const std::string prefix = config_prefix(context);
  process::Environment asked = asked_symbols(context, prefix);
  Strings variables = system_arguments(context);
  if (!context.delivers_flags())
    std::ranges::copy(
        compilers_with(context, project::effect_of(context.project.mappings, context.configuration).flags),
        std::back_inserter(variables));
  BuildSteps steps(context, time_limit);
  const auto configure = [&] {
    write_file(context.folder / ".config", dot_config(asked));
    steps.run(oldconfig_command(variables));
    return read_assignments(context.folder / ".config");
  };
  process::Environment kept = configure();
  if (quote_kconfig_strings(asked, kept)) kept = configure();
  steps.fail_with(kconfig_overrides(asked, kept, prefix));
  steps.run(make_command(variables, context.project.build.targets));
  return steps.step();
}

}  // namespace

Strings oldconfig_command(const Strings& variables) {
  // Older versions have no `olddefconfig`. The questions are dropped, since words such as "error" occur in them.
  Strings words = process::shell_command("yes '' 2>/dev/null | make -j1 \"$@\" oldconfig >/dev/null");
  words.emplace_back("sh");
  words.insert(words.end(), variables.begin(), variables.end());
  return words;
}

BuildSystem kconfig_system() {
  return {.description = {"kconfig", {"Kconfig", "Config.in"}, {"targets"}},
          .is_project = [](const std::filesystem::path& folder) { return !makefile_in(folder).empty(); },
          .find_options = find_kconfig_options,
          .build = build_with_kconfig,
          .compiler_flags = mapped_flags,
          .relies_on_delivery = true,
          .reuses_trees = true,
          .builds_in_sources = true};
}

}  // namespace faultline::build_systems
