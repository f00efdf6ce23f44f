#include "build_systems/autoconf/autoconf.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "build_systems/autoconf/autoconf_output.hpp"
#include "build_systems/autoconf/automake_tests.hpp"
#include "build_systems/autoconf/configure_help.hpp"
#include "build_systems/build_steps.hpp"
#include "build_systems/left_overs.hpp"
#include "build_systems/make/make.hpp"
#include "build_systems/overrides.hpp"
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

/// Reads the site scripts that `configure` would read without ours.
constexpr const char* usual_site_scripts = R"(
faultline_prefix=$prefix
test "x$prefix" != xNONE || faultline_prefix=$ac_default_prefix
for faultline_site in ${faultline_sites:-"$faultline_prefix/share/config.site" "$faultline_prefix/etc/config.site"}; do
  test ! -f "$faultline_site" || . "$faultline_site"
done
)";

/// `configure` reads a site script early, and at its end logs the variables that `ac_subst_vars` names, one a line.
std::filesystem::path write_site_script(const FeatureModel& model, const Strings& flags,
                                        const std::filesystem::path& folder) {
  const char* own = std::getenv("CONFIG_SITE");
  std::string script = "faultline_sites=" + shell_word(own == nullptr ? "" : own) + usual_site_scripts;
  for (const auto& [option, variable] : option_variables(model))
    script += "ac_subst_vars=\"$ac_subst_vars\n" + variable + "\"\n";
  // The trace gives no flags to checks. Unlike CC and CFLAGS, these two have no default that a value would replace.
  for (const std::string& flag : flags) {
    if (shell_word(flag) == flag) script += fmt::format("CPPFLAGS=\"$CPPFLAGS {0}\" LDFLAGS=\"$LDFLAGS {0}\"\n", flag);
  }
  write_file(folder / "faultline.site", script);
  return "./faultline.site";
}

process::Environment logged_switches(const FeatureModel& model, const std::filesystem::path& folder) {
  const process::Environment logged = read_assignments(folder / "config.log");
  process::Environment real;
  for (const auto& [option, variable] : option_variables(model)) {
    const auto found = logged.find(variable);
    if (found != logged.end() && found->second.size() >= 2)
      real[option] = found->second.substr(1, found->second.size() - 2);
  }
  return real;
}

std::vector<toolchain::Diagnostic> configure_overrides(const BuildContext& context) {
  return overrides(context, logged_switches(context.project.model, context.folder), [](const std::string& value) {
    return value == "yes" || value == "no" ? std::optional(value == "yes") : std::nullopt;
  });
}

/// Only the script `configure` is reused. A cached check holds only for the flags and libraries at its time, and
/// `make` does not notice a change of flags.
toolchain::Step build_with_autoconf(const BuildContext& context, TimeLimit time_limit) {
  const project::Project& project = context.project;
  BuildSteps steps(context, time_limit);
  if (const SourceTree tree(context, nothing_stays); !tree.return_to_start()) {
    steps.run(prepare_configure());
    if (steps.passed()) tree.note_start();
  }
  Strings configure{"sh", "./configure"};
  std::ranges::copy(system_arguments(context), std::back_inserter(configure));
  if (!context.delivers_flags())
    std::ranges::copy(compilers_with(context, project::effect_of(project.mappings, context.configuration).flags, false),
                      std::back_inserter(configure));
  const Strings flags = context.delivers_flags() ? flags_for_checks(context) : Strings();
  steps.run(configure, {{"CONFIG_SITE", write_site_script(project.model, flags, context.folder).string()}});
  steps.fail_with(configure_overrides(context));
  steps.run(make_command({}, project.build.targets));
  if (steps.passed() && project.test.by_preset && has_automake_tests(context))
    steps.run(make_command({"TESTS="}, {"check"}));
  return steps.step();
}

/// Nothing if more than a quarter of the switches are in doubt, since a rejection of the defaults is a fault.
Interaction autoconf_defaults(const BuildContext& context) {
  const project::Project& project = context.project;
  project::copy_sources(project.build.source, context.folder);
  if (!std::filesystem::exists(context.folder / "configure") &&
      !context.run(prepare_configure(), project.build.timeout).passed())
    return {};
  const std::vector<ConfigureSwitch> switches = parse_configure_help(
      process::ask(context.process({"sh", "./configure", "--help"}, project.build.timeout), context.stop).text);
  const std::map<std::string, std::string> unasked = values_if_not_given(read_bytes(context.folder / "configure"));
  process::Environment variables = option_variables(project.model);
  Interaction defaults;
  std::size_t known = 0;
  std::size_t in_doubt = 0;
  for (const auto& [name, selected] : project::plain_settings(project.model, context.configuration, project.mappings)) {
    // With none of its values selected, an option keeps its default.
    if (!valued_option({name}).empty()) {
      defaults.emplace_back(project.model.require(name), false);
      continue;
    }
    const auto found = std::ranges::find(switches, name, &ConfigureSwitch::name);
    std::optional<bool> is_on = found == switches.end() ? std::nullopt : default_of(*found);
    if (const auto value = unasked.find(variables[name]); value != unasked.end())
      is_on = truth_in_configure(value->second);
    if (is_on) defaults.emplace_back(project.model.require(name), *is_on);
    ++(is_on ? known : in_doubt);
  }
  return 3 * in_doubt > known ? Interaction() : defaults;
}

}  // namespace

Strings prepare_configure() {
  return process::shell_command(
      "{ [ ! -f config.status ] || make distclean || :; } && { [ -f configure ] || autoreconf --install; }");
}

Attempt try_configure(const OptionSearch& search, const FeatureModel& model,
                      const std::vector<project::PlainSetting>& settings) {
  Strings command{"sh", "./configure", "--config-cache"};
  command.insert(command.end(), search.arguments.begin(), search.arguments.end());
  for (const auto& [name, selected] : settings) command.push_back(configure_argument(name, selected));
  std::erase(command, "");
  command.emplace_back("--no-create");
  process::Reply reply =
      search.run(std::move(command), {{"CONFIG_SITE", write_site_script(model, {}, search.scratch).string()}});
  search.explain(reply);
  Attempt attempt{std::move(reply.step)};
  process::Environment real = logged_switches(model, search.scratch);
  for (const auto& [name, selected] : settings) {
    if (selected && real[name] == "no") attempt.overridden.push_back(name);
  }
  return attempt;
}

BuildSystem autoconf_system() {
  return {.description = {"autoconf", {"configure.ac", "configure.in", "configure"}, {"targets"}},
          .find_options = find_autoconf_options,
          .compilers = BuildSystem::Compilers::by_variables,
          .build = build_with_autoconf,
          .list = list_with_automake,
          .test = test_with_automake,
          .argument = configure_argument,
          .own_command =
              [](const OwnCall& call) {
                return fmt::format("{}./configure{} && make{}", call.source == "." ? "" : "cd " + call.source + " && ",
                                   call.arguments, call.targets);
              },
          .compiler_flags = mapped_flags,
          .reuses_trees = true,
          .reuses_only_scripts = true,
          .builds_in_sources = true,
          .defaults = autoconf_defaults,
          .bookkeeping = {"config.status"},
          .passed_checks = passed_configure_checks,
          .read_message = read_configure_message};
}

}  // namespace faultline::build_systems
