#include "project/project.hpp"

#include <fmt/format.h>

#include "formats/models/model_file.hpp"
#include "logic/explanation.hpp"
#include "project/behavior_tests.hpp"
#include "project/header_options.hpp"
#include "project/option_settings.hpp"
#include "project/settings_table.hpp"
#include "project/slurm_table.hpp"
#include "support/error.hpp"
#include "support/strings.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::project {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_project_file = std::size_t{1} << 20U;

using Systems = std::span<const SystemDescription>;

const SystemDescription& read_system(const SettingsTable& table, const fs::path& source, Systems systems) {
  const auto system = std::ranges::find(systems, lower_case(table.text("system")), &SystemDescription::name);
  if (system == systems.end()) {
    Strings names;
    for (const SystemDescription& known : systems) names.push_back(known.name);
    throw InputError(table.place("system"), fmt::format("unknown build system '{}'", table.text("system")),
                     did_you_mean(table.text("system"), names,
                                  fmt::format("use one of {}, or give a command instead", fmt::join(names, ", "))));
  }
  const auto is_there = [&](const std::string& mark) { return fs::exists(source / mark); };
  if (!fs::is_directory(source) || (!system->marks.empty() && std::ranges::none_of(system->marks, is_there))) {
    throw InputError(table.place(table.has("source") ? "source" : "system"),
                     system->marks.empty() ? "there is no folder " + source.string()
                                           : fmt::format("there is no {} in {}", system->marks[0], source.string()),
                     "name its folder with source = '...'");
  }
  return *system;
}

BuildSettings read_build(const SettingsTable& table, const fs::path& folder, Systems systems) {
  table.allow({"command", "system", "source", "arguments", "targets", "headers", "undefine", "install", "composer",
               "folders", "classpath", "timeout"});
  BuildSettings build{.command = table.text("command"),
                      .source = fs::weakly_canonical(folder / table.text("source")),
                      .arguments = table.texts("arguments"),
                      .targets = table.texts("targets"),
                      .headers = table.texts("headers"),
                      .undefine = table.texts("undefine"),
                      .installs = table.truth("install").value_or(true),
                      .composer = table.text("composer"),
                      .folders = table.texts("folders"),
                      .classpath = table.texts("classpath"),
                      .timeout = table.positive_number("timeout")};
  if (table.has("command") == table.has("system")) {
    throw InputError(table.place("system"), "[build] needs either a command or a system",
                     "write command = '...', or system = 'cmake'");
  }
  Strings keys{"command", "system", "timeout", "headers", "undefine"};
  if (table.has("system")) {
    const SystemDescription& system = read_system(table, build.source, systems);
    build.system = system.name;
    keys.insert(keys.end(), {"source", "arguments"});
    keys.insert(keys.end(), system.keys.begin(), system.keys.end());
  }
  for (const std::string& key : table.keys()) {
    if (std::ranges::count(keys, key) > 0) continue;
    if (build.system.empty())
      throw InputError(table.place(key), fmt::format("'{}' applies only to a build system", key),
                       "put it into the command");
    throw InputError(table.place(key), fmt::format("'{}' does not apply to the system '{}'", key, build.system),
                     "remove it");
  }
  if (std::ranges::count(keys, "composer") > 0 && build.composer.empty()) {
    throw InputError(table.place("system"), "a FeatureIDE project needs a composer",
                     "add composer = 'antenna', 'munge' or a command");
  }
  for (const std::string& name : build.folders) {
    if (!fs::is_directory(build.source / name) ||
        (build.source / name).lexically_normal().lexically_relative(build.source).string().starts_with(".."))
      throw InputError(table.place("folders"),
                       fmt::format("there is no folder '{}' in {}", name, build.source.string()),
                       "correct or remove it");
  }
  return build;
}

std::shared_ptr<const BehaviorTests> read_behavior(const SettingsTable& table, const fs::path& folder,
                                                   const FeatureModel& model) {
  if (!table.exists()) return nullptr;
  table.allow({"fts", "play", "production", "tests", "k", "steps"});
  if (!table.has("fts") || !table.has("play")) {
    throw InputError(table.place(), "[behavior] needs a transition system and a command that plays its actions",
                     "add fts = '...' and play = '...'");
  }
  const auto file = [&](const char* key) {
    return table.has(key) ? (folder / table.text(key)).lexically_normal() : fs::path();
  };
  const BehaviorSettings settings{file("fts"),        file("production"),           file("tests"),
                                  table.text("play"), table.count("k").value_or(8), table.count("steps").value_or(200)};
  return std::make_shared<BehaviorTests>(plan_behavior_tests(model, settings));
}

TestSettings read_test(const SettingsTable& table, bool system_has_tests,
                       std::shared_ptr<const BehaviorTests> behavior) {
  table.allow({"list", "run", "skip", "needs", "timeout"});
  TestSettings test{.by_preset = system_has_tests && !table.has("run") && !table.has("list"),
                    .list = table.text("list"),
                    .run = table.text("run"),
                    .skip = table.texts("skip"),
                    .timeout = table.positive_number("timeout"),
                    .behavior = std::move(behavior)};
  if (std::ranges::count(test.skip, "*") > 0) return {};
  if (table.exists() && (!test.any() || (table.has("list") && !table.has("run")))) {
    throw InputError(table.place(), "[test] has no command that runs a test",
                     "add run = '...', or remove [test] to judge only builds");
  }
  return test;
}

FeatureModel read_named_model(const SettingsTable& top, const fs::path& folder) {
  const fs::path file = (folder / (top.has("model") ? top.text("model") : "features.uvl")).lexically_normal();
  if (!fs::exists(file)) {
    throw InputError(top.place("model"), fmt::format("the model '{}' does not exist", file.string()),
                     "write the project's options into that file, or name another with model = '...'");
  }
  FeatureModel model = formats::read_model(file);
  require_products(model);
  return model;
}

}  // namespace

Project read_project(const fs::path& folder, Systems systems) {
  const fs::path file = (folder / project_file_name).lexically_normal();
  if (!fs::exists(file)) {
    throw InputError(fmt::format("there is no {} in '{}'", project_file_name, folder.string()),
                     "name the project's folder, or write that file with model = 'features.uvl' and a [build] command");
  }
  const SourceText source = read_text(file, largest_project_file);
  const toml::table document = parse_settings(source);
  const SettingsTable top(source, &document, "");
  top.allow({"model", "strength", "ignore", "build", "test", "behavior", "source", "accept", "prefer", "options",
             "feature", "slurm"});

  Project project{.folder = fs::canonical(folder), .strength = top.count("strength"), .ignore = top.texts("ignore")};
  project.build = read_build(top.table("build"), project.folder, systems);
  const SettingsTable sources = top.table("source");
  sources.allow({"code", "tests"});
  project.source = {sources.texts("code"), sources.texts("tests")};
  const FeatureModel whole = read_named_model(top, folder);
  project.model = apply_options(top.table("options"), whole);
  project.mappings = read_mappings(top.table("feature"), whole, project.model);
  project.defaults = read_defaults(top.table("feature"), project.model);
  read_header_options(top.table("build"), project);
  const auto system = std::ranges::find(systems, project.build.system, &SystemDescription::name);
  project.test = read_test(top.table("test"), system != systems.end() && system->has_tests,
                           read_behavior(top.table("behavior"), folder, project.model));
  project.test.needs = read_needs(top.table("test"), whole, project.model);
  project.accepted = read_accepted_faults(top, project.model);
  project.slurm = read_slurm_table(top.table("slurm"));
  const SettingsTable preferred = top.table("prefer");
  for (const std::string& name : preferred.keys()) {
    project.preferences[project.model.require(name, preferred.place(name))] = *preferred.positive_number(name);
  }
  return project;
}

}  // namespace faultline::project
