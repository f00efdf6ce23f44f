#include "build_systems/autoconf/autoconf.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "build_systems/autoconf/autoconf_output.hpp"
#include "build_systems/build_steps.hpp"
#include "build_systems/make/make.hpp"
#include "build_systems/overrides.hpp"
#include "project/project_files.hpp"
#include "project/source_copy.hpp"
#include "project/variables.hpp"
#include "support/shell_word.hpp"
#include "support/text_file.hpp"

namespace faultline::build_systems {
namespace {

bool is_configure_switch(const std::string& name) { return name.starts_with("enable-") || name.starts_with("with-"); }

std::string configure_argument(const std::string& feature, bool selected) {
  if (!valued_option({feature}).empty()) {
    if (!selected) return {};
    return is_configure_switch(feature) ? "--" + feature : feature;
  }
  if (feature.starts_with("with-")) return (selected ? "--with" : "--without") + feature.substr(4);
  return (selected ? "--enable-" : "--disable-") + feature.substr(feature.starts_with("enable-") ? 7 : 0);
}

/// For each option, the shell variable in which `configure` keeps it.
process::Environment option_variables(const FeatureModel& model) {
  process::Environment variables;
  for (const Feature& feature : model.features()) {
    const std::string option = option_of(feature.name);
    std::string variable = option;
    std::ranges::replace_if(
        variable, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    if (is_configure_switch(option)) variables[option] = variable;
  }
  return variables;
}

/// `configure` reads a site script early, and at its end logs the variables that `ac_subst_vars` names, one a line.
std::filesystem::path write_site_script(const BuildContext& context) {
  std::string script;
  if (const char* own = std::getenv("CONFIG_SITE"); own != nullptr && std::filesystem::is_regular_file(own))
    script += ". " + shell_word(own) + '\n';
  for (const auto& [option, variable] : option_variables(context.project.model))
    script += "ac_subst_vars=\"$ac_subst_vars\n" + variable + "\"\n";
  write_file(context.folder / "faultline.site", script);
  return "./faultline.site";
}

std::vector<toolchain::Diagnostic> configure_overrides(const BuildContext& context) {
  const process::Environment logged = read_assignments(context.folder / "config.log");
  process::Environment real;
  for (const auto& [option, variable] : option_variables(context.project.model)) {
    const auto found = logged.find(variable);
    if (found != logged.end() && found->second.size() >= 2)
      real[option] = found->second.substr(1, found->second.size() - 2);
  }
  return overrides(context, real, [](const std::string& value) {
    return value == "yes" || value == "no" ? std::optional(value == "yes") : std::nullopt;
  });
}

/// The folders in which Automake has tests.
std::vector<std::filesystem::path> automake_test_folders(const BuildContext& context) {
  std::vector<std::filesystem::path> folders;
  for (const std::filesystem::path& file : project::files_in(context.folder)) {
    if (file.filename() == "Makefile" && read_bytes(context.folder / file).find("\ncheck-TESTS:") != std::string::npos)
      folders.push_back(file.parent_path());
  }
  return folders;
}

toolchain::Step build_with_autoconf(const BuildContext& context, TimeLimit time_limit) {
  const project::Project& project = context.project;
  BuildSteps steps(context, time_limit);
  if (project::copy_sources(project.build.source, context.folder) ||
      !std::filesystem::exists(context.folder / "configure")) {
    steps.run(prepare_configure());
  } else {
    // Options often reach the compiler as flags, whose change `make` does not notice.
    process::run_process(context.process({"make", "clean"}, time_limit), context.stop);
  }
  Strings configure{"sh", "./configure", "--cache-file=faultline.cache"};
  std::ranges::copy(system_arguments(context), std::back_inserter(configure));
  // The cache refuses a variable whose value has changed.
  const auto sets_variable = [](const Feature& feature) {
    return !valued_option(feature).empty() && !is_configure_switch(feature.name);
  };
  if (!project.mappings.empty() || std::ranges::any_of(project.model.features(), sets_variable))
    std::filesystem::remove(context.folder / "faultline.cache");
  std::ranges::copy(compilers_with(context, project::effect_of(project.mappings, context.configuration).flags),
                    std::back_inserter(configure));
  steps.run(configure, {{"CONFIG_SITE", write_site_script(context).string()}});
  steps.fail_with(configure_overrides(context));
  steps.run(make_command({}, project.build.targets));
  if (steps.passed() && project.test.by_preset && !automake_test_folders(context).empty())
    steps.run(make_command({"TESTS="}, {"check"}));
  return steps.step();
}

/// Between the folder of a Makefile and the name of its test, which may have folders too.
constexpr std::string_view folder_separator = ": ";

Listing list_with_automake(const BuildContext& context, TimeLimit time_limit) {
  Listing listing;
  const std::vector<std::filesystem::path> folders = automake_test_folders(context);
  for (const std::filesystem::path& folder : folders) {
    process::Process command =
        context.process({"make", "-s", "--eval=faultline-tests: ; @echo $(TESTS)", "faultline-tests"}, time_limit);
    command.folder /= folder;
    const process::Reply answer = process::ask(std::move(command), context.stop);
    if (!answer.step.passed()) return {answer.step};
    std::istringstream names(answer.text);
    for (std::string name; names >> name;)
      listing.tests.push_back(folder.empty() ? name : (folder.string() + std::string(folder_separator)).append(name));
  }
  const std::string target = folders.empty() ? test_target(read_bytes(makefile_in(context.folder))) : "";
  if (!target.empty()) listing.tests.push_back("make " + target);
  return listing;
}

toolchain::Step test_with_automake(const BuildContext& context, const std::string& name, TimeLimit time_limit,
                                   const process::Environment& extra) {
  if (name.starts_with("make ")) return context.run(make_command({}, {name.substr(5)}), time_limit, extra);
  const std::size_t split = name.rfind(folder_separator);
  const std::string test = split == std::string::npos ? name : name.substr(split + folder_separator.size());
  process::Process command =
      context.process({"make", "-s", "check-TESTS", "VERBOSE=1", "TESTS=" + test}, time_limit, extra);
  if (split != std::string::npos) command.folder /= name.substr(0, split);
  return own_result_in_automake(process::judge(process::run_process(command, context.stop)), test);
}

}  // namespace

Strings prepare_configure() {
  return process::shell_command(
      "{ [ ! -f config.status ] || make distclean || :; } && { [ -f configure ] || autoreconf --install; }");
}

BuildSystem autoconf_system() {
  return {.description = {"autoconf", {"configure.ac", "configure.in", "configure"}, {"targets"}},
          .find_options = find_autoconf_options,
          .build = build_with_autoconf,
          .list = list_with_automake,
          .test = test_with_automake,
          .argument = configure_argument,
          .compiler_flags = mapped_flags,
          .reuses_trees = true,
          .builds_in_sources = true,
          .bookkeeping = {"config.status"},
          .passed_checks = passed_configure_checks,
          .read_message = read_configure_message};
}

}  // namespace faultline::build_systems
