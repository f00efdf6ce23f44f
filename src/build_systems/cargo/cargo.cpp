#include "build_systems/cargo/cargo.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "build_systems/build_steps.hpp"
#include "build_systems/cargo/cargo_edits.hpp"
#include "build_systems/cargo/cargo_inputs.hpp"
#include "build_systems/cargo/cargo_messages.hpp"
#include "build_systems/cargo/cargo_output.hpp"
#include "build_systems/cargo/cargo_tests.hpp"
#include "build_systems/left_overs.hpp"
#include "build_systems/overrides.hpp"
#include "model/option_names.hpp"
#include "project/project_files.hpp"
#include "project/settings_table.hpp"
#include "project/source_copy.hpp"
#include "project/variables.hpp"
#include "support/pattern.hpp"
#include "support/text_file.hpp"

namespace faultline::build_systems {
namespace {

std::string cargo_argument(const std::string& feature, bool selected) {
  if (!selected) return {};
  // No name of Cargo's has this sign. The features "package=NAME" and "profile=NAME" are options of the command.
  return (valued_option({feature}).empty() ? "--features=" : "--") + feature;
}

/// The member of the workspace that is built alone; else empty.
std::string lone_package(const Strings& arguments) {
  constexpr std::string_view start = "--package=";
  const auto word = std::ranges::find_if(arguments, [&](const std::string& each) { return each.starts_with(start); });
  return word == arguments.end() ? "" : word->substr(start.size());
}

/// Beside a lone member, the others get only the features that it asks of them.
void respell_for_cargo(const std::filesystem::path& source, Strings& arguments) {
  const std::string alone = lone_package(arguments);
  const std::string top = alone.empty() ? package_under_first_resolver(source) : alone;
  const std::string own = fmt::format("--features={}/", top);
  std::erase_if(arguments, [&](const std::string& word) {
    return !alone.empty() && word.starts_with("--features=") && word.find('/') != std::string::npos &&
           !word.starts_with(own);
  });
  for (std::string& word : arguments) {
    if (!top.empty() && word.starts_with(own)) word = "--features=" + word.substr(own.size());
  }
}

/// With one of these arguments, Cargo runs no doctests.
bool selects_cargo_targets(const BuildContext& context) {
  return std::ranges::any_of(system_arguments(context), [](const std::string& word) {
    return word == "--all-targets" || word == "--lib" || word.starts_with("--bin") || word.starts_with("--test") ||
           word.starts_with("--example") || word.starts_with("--bench");
  });
}

/// What a build has made of the project's own packages.
struct CargoProducts {
  process::Environment features;                    ///< those that are on, by the names that the model may give them
  nlohmann::json tests = nlohmann::json::object();  ///< by source file: executable, package's folder, variables

  void add(const BuildContext& context, const CargoArtifact& artifact) {
    const std::filesystem::path folder = artifact.manifest.parent_path().lexically_relative(context.folder);
    if (folder.empty() || *folder.begin() == "..") return;
    const std::string package = project::parse_settings(read_text(artifact.manifest))["package"]["name"].value_or("");
    for (const std::string& feature : artifact.features) {
      features[fmt::format("{}/{}", package, feature)] = "on";
      if (folder == ".") features[feature] = "on";
    }
    if (!artifact.test_program.empty()) {
      tests[artifact.source.lexically_relative(context.folder).string()] = {
          artifact.test_program, artifact.manifest.parent_path().string(), nlohmann::json::object()};
    }
    if (artifact.has_doctests && !selects_cargo_targets(context)) tests[doctests] = nullptr;
  }
};

/// Those that a test would not inherit here anyway.
nlohmann::json added_variables(const BuildContext& context, const process::Environment& variables) {
  nlohmann::json added = nlohmann::json::object();
  for (const auto& [name, value] : variables) {
    const auto given = context.environment.find(name);
    const char* inherited = given == context.environment.end() ? std::getenv(name.c_str()) : given->second.c_str();
    if (inherited == nullptr || value != inherited) added[name] = value;
  }
  return added;
}

/// Tests run without Cargo, which is faster, but need the variables that it sets: the path of libraries, OUT_DIR, those
/// of [env] and more. So Cargo starts each once through a runner that only prints them. A project's own runner takes
/// precedence, and then only lists the tests.
void note_test_variables(const BuildContext& context, nlohmann::json& targets, TimeLimit time_limit) {
  Strings command{"test", "--config",
                  R"x(target."cfg(all())".runner=['sh','-c','printf "\000%s\000" "$0"; cat /proc/$$/environ; true'])x"};
  if (!selects_cargo_targets(context)) command.emplace_back("--tests");
  process::Process process = cargo_process(context, command, time_limit);
  process.arguments.insert(process.arguments.end(), {"--", "--list"});
  process.echo = false;
  const std::string printed = process::ask(std::move(process), context.stop).text;
  for (nlohmann::json& target : targets) {
    if (!target.is_null())
      target[2] = added_variables(context, printed_environment(printed, target[0].get<std::string>()));
  }
}

bool outlasts_cargo_build(const std::string& path) { return path == "target" || path == "Cargo.lock"; }

/// Cargo keeps what each set of features makes under a name of its own, and links the last one to a plain name. It
/// makes those links again for all that is a part of this build.
void remove_cargo_left_overs(const std::filesystem::path& target) {
  static const Pattern own_folder(R"(/(deps|build|incremental|\.fingerprint)$|-[0-9a-f]{16}(\.\w+)?$)");
  remove_left_overs(target / "tmp", nothing_stays);
  for (const std::filesystem::directory_entry& entry :
       entries_besides(target, [](const std::string& path) { return own_folder.occurs_in(path); })) {
    if (entry.is_regular_file() && entry.hard_link_count() > 1) std::filesystem::remove(entry.path());
  }
}

/// In a copy, since Cargo writes its lock file beside the manifest.
toolchain::Step build_with_cargo(const BuildContext& context, TimeLimit time_limit) {
  const SourceTree tree(context, outlasts_cargo_build);
  if (tree.return_to_start()) {
    remove_cargo_left_overs(context.folder / "target");
  } else {
    tree.note_start();
  }
  std::vector<Strings> commands{{"build", "--message-format=json"}};
  const bool has_tests = context.project.test.by_preset && context.project.test.any_in(context.configuration);
  if (has_tests) commands.push_back({"test", "--no-run", "--message-format=json"});
  if (context.only_checks) commands.front().front() = "check";
  if (context.only_checks && commands.size() > 1)
    commands.back() = {"check", "--tests", "--examples", "--message-format=json"};
  BuildSteps steps(context, time_limit);
  CargoProducts made;
  for (const Strings& command : commands) {
    if (!steps.passed()) break;
    process::Process process = cargo_process(context, command, time_limit);
    process.echo = false;
    process::Reply answer = process::ask(std::move(process), context.stop);
    const CargoMessages messages = parse_cargo_messages(answer.text);
    for (const CargoArtifact& artifact : messages.artifacts) made.add(context, artifact);
    answer.step.output.insert(0, messages.other_errors);
    answer.step.diagnostics = messages.errors;
    for (const toolchain::Diagnostic& error : messages.errors) {
      if (context.echo) std::fputs(error.excerpt.c_str(), stderr);
    }
    if (context.echo) std::fputs(answer.step.output.c_str(), stderr);
    // Cargo only ever adds features. An error counts for nothing if it came with one that was not asked for.
    steps.fail_with(overrides(context, made.features, [](const std::string&) { return std::optional(true); }));
    if (steps.passed()) steps.add(answer.step);
  }
  if (steps.passed() && has_tests && !context.only_checks) note_test_variables(context, made.tests, time_limit);
  // Cargo would not run a build script again for what it wrote among the sources.
  tree.forget_start_if_changed();
  write_file(context.folder / test_targets, made.tests.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  return steps.step();
}

/// By the names that the model may give them, as Cargo's own resolver finds them for the whole workspace.
std::optional<std::set<std::string>> default_cargo_features(const BuildContext& context) {
  static const Pattern member(R"((?m)^([^|\s]*)\|(\S+) v)");
  const project::Project& project = context.project;
  Strings command{"cargo", "tree", "--workspace", "--depth=0", "--prefix=none", "--color=never", "--format={f}|{p}"};
  command.emplace_back("--edges=no-dev");
  std::ranges::copy_if(project.build.arguments, std::back_inserter(command), [](const std::string& word) {
    return word == "--offline" || word == "--frozen" || word == "--locked";
  });
  const process::Reply answer = process::ask(context.process(command, project.build.timeout), context.stop);
  if (!answer.step.passed()) return std::nullopt;
  const std::string top =
      project::parse_settings(read_text(context.folder / "Cargo.toml"))["package"]["name"].value_or("");
  const std::vector<Pattern::Match> members = member.find_all(answer.text);
  std::set<std::string> on;
  for (const Pattern::Match& match : members) {
    std::istringstream features{std::string(match[1])};
    for (std::string feature; std::getline(features, feature, ',');) {
      on.insert(fmt::format("{}/{}", match[2], feature));
      if (members.size() == 1 || match[2] == top) on.insert(feature);
    }
  }
  return on;
}

Interaction cargo_defaults(const BuildContext& context) {
  const project::Project& project = context.project;
  project::copy_sources(project.build.source, context.folder);
  const std::optional<std::set<std::string>> on = default_cargo_features(context);
  if (!on) return {};
  Interaction defaults;
  for (const auto& [name, selected] : project::plain_settings(project.model, context.configuration, project.mappings))
    defaults.emplace_back(project.model.require(name), on->contains(name));
  return defaults;
}

}  // namespace

process::Process cargo_process(const BuildContext& context, Strings words, TimeLimit time_limit,
                               process::Environment extra) {
  words.insert(words.begin(), "cargo");
  const Strings arguments = system_arguments(context);
  words.insert(words.end(), {"--no-default-features", "--jobs=1"});
  if (lone_package(arguments).empty()) words.emplace_back("--workspace");
  words.insert(words.end(), arguments.begin(), arguments.end());
  extra["CARGO_TARGET_DIR"] = (context.folder / "target").string();
  if (const Strings flags = project::effect_of(context.project.mappings, context.configuration).flags; !flags.empty())
    extra["RUSTFLAGS"] = fmt::format("{} {}", std::getenv("RUSTFLAGS") == nullptr ? "" : std::getenv("RUSTFLAGS"),
                                     fmt::join(flags, " "));
  return context.process(std::move(words), time_limit, extra);
}

std::string package_under_first_resolver(const std::filesystem::path& folder) {
  const auto manifest = project::parse_settings(read_text(folder / "Cargo.toml"));
  const auto text_at = [&](std::string_view key) { return manifest.at_path(key).value_or(std::string()); };
  const std::string resolver = text_at("workspace.resolver") + text_at("package.resolver");
  const bool inherits = manifest.at_path("package.edition").is_table();
  const std::string edition = text_at(inherits ? "workspace.package.edition" : "package.edition");
  return resolver == "1" || (resolver.empty() && edition < "2021") ? text_at("package.name") : "";
}

BuildSystem cargo_system() {
  return {.description = {"cargo", {"Cargo.toml"}},
          .find_options = find_cargo_options,
          .compilers = BuildSystem::Compilers::rust,
          .build = build_with_cargo,
          .list = list_with_cargo,
          .test = test_with_cargo,
          .argument = cargo_argument,
          .respell = respell_for_cargo,
          .own_command =
              [](const OwnCall& call) {
                return fmt::format(
                    "{0}cargo build{1} && cargo test{1}", call.source == "." ? "" : "cd " + call.source + " && ",
                    (call.arguments.find(" --package=") == std::string::npos ? " --workspace --no-default-features"
                                                                             : " --no-default-features") +
                        call.arguments);
              },
          .reuses_trees = true,
          .can_check = true,
          .builds_in_sources = true,
          .defaults = cargo_defaults,
          .features_stand_alone = true,
          .reports_its_compiles = true,
          .files_read = files_read_by_cargo,
          .read_message = read_cargo_message,
          .forbid = forbid_in_cargo,
          .imply = imply_in_cargo};
}

}  // namespace faultline::build_systems
