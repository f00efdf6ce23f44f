#include "project/presets/autoconf.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "project/overrides.hpp"
#include "project/presets/make.hpp"
#include "project/project_files.hpp"
#include "project/variables.hpp"
#include "support/shell_word.hpp"
#include "support/text_file.hpp"

namespace faultline {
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
std::filesystem::path write_site_script(const Site& site) {
  std::string script;
  if (const char* own = std::getenv("CONFIG_SITE"); own != nullptr && std::filesystem::is_regular_file(own))
    script += ". " + shell_word(own) + '\n';
  for (const auto& [option, variable] : option_variables(site.project.model))
    script += "ac_subst_vars=\"$ac_subst_vars\n" + variable + "\"\n";
  write_file(site.folder / "faultline.site", script);
  return "./faultline.site";
}

std::string configure_overrides(const Site& site) {
  const process::Environment logged = read_assignments(site.folder / "config.log");
  process::Environment real;
  for (const auto& [option, variable] : option_variables(site.project.model)) {
    const auto found = logged.find(variable);
    if (found != logged.end() && found->second.size() >= 2)
      real[option] = found->second.substr(1, found->second.size() - 2);
  }
  return overrides(site, real, [](const std::string& value) {
    return value == "yes" || value == "no" ? std::optional(value == "yes") : std::nullopt;
  });
}

/// The folders in which Automake has tests.
std::vector<std::filesystem::path> automake_test_folders(const Site& site) {
  std::vector<std::filesystem::path> folders;
  for (const std::filesystem::path& file : files_in(site.folder)) {
    if (file.filename() == "Makefile" && read_bytes(site.folder / file).find("\ncheck-TESTS:") != std::string::npos)
      folders.push_back(file.parent_path());
  }
  return folders;
}

Step build_with_autoconf(const Site& site, TimeLimit time_limit) {
  const Project& project = site.project;
  BuildSteps steps(site, time_limit);
  if (copy_sources(project.build.source, site.folder) || !std::filesystem::exists(site.folder / "configure")) {
    steps.run(prepare_configure());
  } else {
    // Options often reach the compiler as flags, whose change `make` does not notice.
    process::run_process(site.process({"make", "clean"}, time_limit), site.stop);
  }
  Strings configure{"sh", "./configure", "--cache-file=faultline.cache"};
  std::ranges::copy(preset_arguments(site), std::back_inserter(configure));
  // The cache refuses a variable whose value has changed.
  const auto sets_variable = [](const Feature& feature) {
    return !valued_option(feature).empty() && !is_configure_switch(feature.name);
  };
  if (!project.mappings.empty() || std::ranges::any_of(project.model.features(), sets_variable))
    std::filesystem::remove(site.folder / "faultline.cache");
  std::ranges::copy(compilers_with(site, effect_of(project.mappings, site.configuration).flags),
                    std::back_inserter(configure));
  steps.run(configure, {{"CONFIG_SITE", write_site_script(site).string()}});
  steps.fail_with(configure_overrides(site));
  steps.run(make_command({}, project.build.targets));
  if (steps.passed() && project.test.by_preset && !automake_test_folders(site).empty())
    steps.run(make_command({"TESTS="}, {"check"}));
  return steps.step();
}

/// Between the folder of a Makefile and the name of its test, which may have folders too.
constexpr std::string_view folder_separator = ": ";

Listing list_with_automake(const Site& site, TimeLimit time_limit) {
  Listing listing{{.ending = "exit status 0"}};
  const std::vector<std::filesystem::path> folders = automake_test_folders(site);
  for (const std::filesystem::path& folder : folders) {
    process::Process command =
        site.process({"make", "-s", "--eval=faultline-tests: ; @echo $(TESTS)", "faultline-tests"}, time_limit);
    command.folder /= folder;
    const Reply answer = ask(std::move(command), site.stop);
    if (!answer.step.passed()) return {answer.step};
    std::istringstream names(answer.text);
    for (std::string name; names >> name;)
      listing.tests.push_back(folder.empty() ? name : (folder.string() + std::string(folder_separator)).append(name));
  }
  const std::string target = folders.empty() ? test_target(read_bytes(makefile_in(site.folder))) : "";
  if (!target.empty()) listing.tests.push_back("make " + target);
  return listing;
}

Step test_with_automake(const Site& site, const std::string& name, TimeLimit time_limit,
                        const process::Environment& extra) {
  if (name.starts_with("make ")) return site.run(make_command({}, {name.substr(5)}), time_limit, extra);
  const std::size_t split = name.rfind(folder_separator);
  const std::string test = split == std::string::npos ? name : name.substr(split + folder_separator.size());
  process::Process command =
      site.process({"make", "-s", "check-TESTS", "VERBOSE=1", "TESTS=" + test}, time_limit, extra);
  if (split != std::string::npos) command.folder /= name.substr(0, split);
  return own_result_in_automake(judge(process::run_process(command, site.stop)), test);
}

}  // namespace

Strings prepare_configure() {
  return process::shell_command(
      "{ [ ! -f config.status ] || make distclean || :; } && { [ -f configure ] || autoreconf --install; }");
}

Step own_result_in_automake(Step step, const std::string& test) {
  if (step.passed() && step.output.find("SKIP: " + test) != std::string::npos)
    step = {Verdict::unjudged, "skipped", step.seconds};
  // The test's own output follows Automake's summary, whose every line would pass for the error.
  constexpr std::string_view underline = "===\n\n";
  const std::size_t start = step.output.find(underline, step.output.find(".. contents::"));
  const std::size_t end = step.output.find("FAIL " + test + " (", start);
  if (step.failed() && end != std::string::npos) {
    const std::size_t status = step.output.find('(', end) + 1;
    step.ending = step.output.substr(status, step.output.find(')', status) - status);
    step.output = step.output.substr(start + underline.size(), end - start - underline.size());
  }
  return step;
}

Preset autoconf_preset() {
  return {"autoconf",         {"configure.ac", "configure.in", "configure"},
          {"targets"},        build_with_autoconf,
          list_with_automake, test_with_automake,
          configure_argument, true};
}

}  // namespace faultline
