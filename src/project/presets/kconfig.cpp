#include "project/presets/kconfig.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <iomanip>
#include <sstream>

#include "execution/signature.hpp"
#include "project/overrides.hpp"
#include "project/presets/make.hpp"
#include "project/project_files.hpp"
#include "project/variables.hpp"
#include "support/text_file.hpp"

namespace faultline {
namespace {

/// Kconfig takes its prefix from a variable of its environment, to which make adds those among its arguments.
std::string config_prefix(const Site& site) {
  const std::string name = "CONFIG_";
  std::string value = name;
  if (const char* inherited = std::getenv(name.c_str())) value = inherited;
  if (site.environment.contains(name)) value = site.environment.at(name);
  for (const std::string& argument : preset_arguments(site)) {
    if (argument.starts_with(name + '=')) value = argument.substr(name.size() + 1);
  }
  return value;
}

/// By their names in .config. A tristate is the features X and X=m, and is off if neither is selected.
process::Environment asked_symbols(const Site& site, const std::string& prefix) {
  process::Environment values;
  for (const auto& [name, selected] : plain_settings(site.project.model, site.configuration, site.project.mappings)) {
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

std::string kconfig_overrides(const process::Environment& asked, const process::Environment& kept,
                              const std::string& prefix) {
  std::string lines;
  for (const auto& [name, value] : asked) {
    const auto found = kept.find(name);
    const std::string real = found == kept.end() ? "n" : found->second;
    if (real != value)
      lines +=
          fmt::format("{}{}: it becomes {} instead of {}\n", override_mark, name.substr(prefix.size()), real, value);
  }
  return lines;
}

Step build_with_kconfig(const Site& site, TimeLimit time_limit) {
  copy_sources(site.project.build.source, site.folder);
  const std::string prefix = config_prefix(site);
  process::Environment asked = asked_symbols(site, prefix);
  Strings variables = preset_arguments(site);
  std::ranges::copy(compilers_with(site, effect_of(site.project.mappings, site.configuration).flags),
                    std::back_inserter(variables));
  BuildSteps steps(site, time_limit);
  const auto configure = [&] {
    write_file(site.folder / ".config", dot_config(asked));
    steps.run(oldconfig_command(variables));
    return read_assignments(site.folder / ".config");
  };
  process::Environment kept = configure();
  if (quote_kconfig_strings(asked, kept)) kept = configure();
  steps.fail_with(kconfig_overrides(asked, kept, prefix));
  steps.run(make_command(variables, site.project.build.targets));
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

Preset kconfig_preset() {
  return {.name = "kconfig",
          .marks = {"Kconfig", "Config.in"},
          .keys = {"targets"},
          .build = build_with_kconfig,
          .reuses_trees = true};
}

}  // namespace faultline
