#include "build_systems/kconfig/kconfig.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <iomanip>
#include <sstream>

#include "build_systems/build_steps.hpp"
#include "build_systems/file_times.hpp"
#include "build_systems/kconfig/kconfig_edits.hpp"
#include "build_systems/make/make.hpp"
#include "build_systems/overrides.hpp"
#include "project/project_files.hpp"
#include "project/source_copy.hpp"
#include "project/variables.hpp"
#include "support/pattern.hpp"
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

/// The arguments of make, which name the file of the configuration whatever the environment says.
struct KconfigCall {
  explicit KconfigCall(const BuildContext& context, Strings arguments)
      : variables(std::move(arguments)), file(context.folder / name_config_file(context.folder, variables)) {}

  Strings variables;
  std::filesystem::path file;
};

/// Kbuild notes the command, the headers and the symbols behind each object. Other Makefiles may not even know that
/// their objects depend on the configuration.
bool outlasts_kbuild(const std::filesystem::path& tree, const std::string& path) {
  static const Pattern tracked(R"(include/config|scripts/(basic|kconfig)|include/(\w+/)?autoconf\.h|.*\.o\.cmd)");
  if (!path.ends_with(".o")) return path == FileTimes::note_name || tracked.matches_all_of(path);
  const std::filesystem::path object = tree / path;
  return std::filesystem::exists(object.parent_path() / ('.' + object.filename().string() + ".cmd"));
}

/// Without what the user's own last build left behind, which would count as up to date.
void clean_kconfig_copy(const BuildContext& context, const KconfigCall& call, TimeLimit time_limit) {
  const auto is_object = [](const std::filesystem::path& file) { return file.extension() == ".o"; };
  if (std::ranges::any_of(project::files_in(context.folder), is_object))
    static_cast<void>(context.run(make_command(call.variables, {"clean"}), time_limit));
  std::filesystem::remove(call.file);
  std::filesystem::remove(call.file.string() + ".old");
}

toolchain::Step build_with_kconfig(const BuildContext& context, TimeLimit time_limit) {
  const bool is_kbuild = std::filesystem::exists(context.project.build.source / "scripts/Kbuild.include");
  const MayStay may_stay = [&](const std::string& path) { return is_kbuild && outlasts_kbuild(context.folder, path); };
  const SourceTree tree(context, may_stay);
  const bool is_reused = tree.return_to_start();
  KconfigCall call(context, system_arguments(context));
  if (!is_reused) {
    clean_kconfig_copy(context, call, time_limit);
    tree.note_start();
  }
  const FileTimes times({context.folder}, may_stay);
  const std::string prefix = config_prefix(context);
  process::Environment asked = asked_symbols(context, prefix);
  BuildSteps steps(context, time_limit);
  const auto configure = [&] {
    std::filesystem::create_directories(call.file.parent_path());
    write_file(call.file, dot_config(asked));
    steps.run(oldconfig_command(context.folder, call.variables));
    return read_assignments(call.file);
  };
  process::Environment kept = configure();
  if (quote_kconfig_strings(asked, kept)) kept = configure();
  steps.fail_with(kconfig_overrides(asked, kept, prefix));
  if (!steps.passed()) return steps.step();
  if (!context.delivers_flags())
    std::ranges::copy(
        compilers_with(context, project::effect_of(context.project.mappings, context.configuration).flags, true),
        std::back_inserter(call.variables));
  // Linux generates headers there that every unit includes. A failure shows again in the build.
  if (times.knows_last_build() && !context.only_checks)
    static_cast<void>(context.run(make_command(call.variables, {"prepare"}), time_limit));
  times.settle();
  steps.run(make_command(call.variables, context.project.build.targets));
  if (is_kbuild) times.note();
  return steps.step();
}

Interaction kconfig_defaults(const BuildContext& context) {
  const project::Project& project = context.project;
  project::copy_sources(project.build.source, context.folder);
  const KconfigCall call(context, project.build.arguments);
  std::filesystem::create_directories(call.file.parent_path());
  write_file(call.file, "");
  if (!context.run(oldconfig_command(context.folder, call.variables), project.build.timeout).passed()) return {};
  const std::string prefix = config_prefix(context);
  process::Environment values = read_assignments(call.file);
  Interaction defaults;
  for (const auto& [name, selected] : project::plain_settings(project.model, context.configuration, project.mappings)) {
    const std::string option = valued_option({name});
    const std::string& value = values[prefix + option_of(name)];
    const std::string wanted = option.empty() ? "y" : name.substr(option.size() + 1);
    defaults.emplace_back(project.model.require(name), value == wanted || value == '"' + wanted + '"');
  }
  return defaults;
}

}  // namespace

std::filesystem::path name_config_file(const std::filesystem::path& folder, Strings& variables) {
  static const Pattern assigned(R"((?m)^(?:export\s+)?KCONFIG_CONFIG\s*[?:]?=\s*([\w./-]+)\s*$)");
  const std::string start = "KCONFIG_CONFIG=";
  const std::string makefile = trace::content_of(makefile_in(folder)).value_or("");
  std::filesystem::path name = assigned.capture(makefile);
  if (const char* inherited = std::getenv("KCONFIG_CONFIG")) name = inherited;
  for (const std::string& word : variables) {
    if (word.starts_with(start)) name = word.substr(start.size());
  }
  // A file outside the copy is the user's.
  if (name.empty() || !project::lies_in((folder / name).lexically_normal(), folder)) name = ".config";
  variables.push_back(start + name.string());
  return name;
}

Strings oldconfig_command(const std::filesystem::path& folder, const Strings& variables) {
  // Older versions have no `olddefconfig`, and some small projects nothing else. The questions are dropped, since words
  // such as "error" occur in them.
  const std::string makefile = trace::content_of(makefile_in(folder)).value_or("");
  const bool lacks_oldconfig =
      makefile.find("oldconfig") == std::string::npos && makefile.find("olddefconfig") != std::string::npos;
  Strings words = process::shell_command(fmt::format("yes '' 2>/dev/null | make -j1 \"$@\" {} >/dev/null",
                                                     lacks_oldconfig ? "olddefconfig" : "oldconfig"));
  words.emplace_back("sh");
  words.insert(words.end(), variables.begin(), variables.end());
  return words;
}

std::filesystem::path top_kconfig_file(const std::filesystem::path& folder) {
  static const Pattern configures(R"((?m)old(def)?config|^%config|\bKconfig\b|\bConfig\.in\b)");
  const std::string makefile = trace::content_of(makefile_in(folder)).value_or("");
  for (const char* name : {"Kconfig", "Config.in"}) {
    if (std::filesystem::is_regular_file(folder / name)) return makefile_in(folder).empty() ? "" : name;
  }
  std::vector<std::filesystem::path> files =
      configures.occurs_in(makefile) ? project::files_in(folder) : std::vector<std::filesystem::path>();
  std::erase_if(files, [](const std::filesystem::path& file) {
    return file.filename() != "Kconfig" && file.filename() != "Config.in";
  });
  const auto rank = [&](const std::filesystem::path& file) {
    return std::pair(makefile.find(file.string()) == std::string::npos, std::distance(file.begin(), file.end()));
  };
  return files.empty() ? "" : std::ranges::min(files, {}, rank);
}

BuildSystem kconfig_system() {
  return {.description = {"kconfig", {"Makefile", "GNUmakefile", "makefile"}, {"targets"}},
          .is_project = [](const std::filesystem::path& folder) { return !top_kconfig_file(folder).empty(); },
          .known_by = "Kconfig or Config.in with a Makefile",
          .find_options = find_kconfig_options,
          .compilers = BuildSystem::Compilers::by_arguments,
          .build = build_with_kconfig,
          .compiler_flags = mapped_flags,
          .relies_on_delivery = true,
          .reuses_trees = true,
          .builds_in_sources = true,
          .defaults = kconfig_defaults,
          .forbid = forbid_in_kconfig};
}

}  // namespace faultline::build_systems
