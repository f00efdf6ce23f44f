#include "build_systems/meson/meson.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "build_systems/absence.hpp"
#include "build_systems/build_steps.hpp"
#include "build_systems/meson/meson_edits.hpp"
#include "build_systems/meson/meson_tests.hpp"
#include "model/option_names.hpp"
#include "project/variables.hpp"
#include "support/pattern.hpp"
#include "support/shell_word.hpp"
#include "support/wording.hpp"
#include "toolchain/compiler_messages.hpp"
#include "trace/folders.hpp"

namespace faultline::build_systems {
namespace {

std::string meson_argument(const std::string& feature, bool selected) {
  if (valued_option({feature}).empty()) return "-D" + feature + (selected ? "=true" : "=false");
  return selected ? "-D" + feature : "";
}

void respell_for_meson(const std::filesystem::path& source, Strings& arguments) {
  static const Pattern is_feature(R"(\btype\s*:\s*'feature')");
  for (const auto& [name, declaration] : meson_declarations(source)) {
    if (!is_feature.occurs_in(declaration)) continue;
    std::ranges::replace(arguments, meson_argument(name, true), "-D" + name + "=enabled");
    std::ranges::replace(arguments, meson_argument(name, false), "-D" + name + "=disabled");
  }
}

toolchain::Step build_with_meson(const BuildContext& context, TimeLimit time_limit) {
  const project::Project& project = context.project;
  Strings setup = meson_setup_command(project.build.source);
  std::ranges::copy(system_arguments(context), std::back_inserter(setup));
  std::string flags = context.delivers_flags() ? "" : context.environment.at("FAULTLINE_CFLAGS");
  for (const std::string& flag : flags_for_checks(context)) flags += ' ' + shell_word(flag);
  process::Environment variables;
  for (const char* name : {"CFLAGS", "CXXFLAGS", "LDFLAGS"}) {
    const char* inherited =
        context.environment.contains(name) ? context.environment.at(name).c_str() : std::getenv(name);
    if (!flags.empty()) variables[name] = fmt::format("{} {}", inherited == nullptr ? "" : inherited, flags);
  }

  BuildSteps steps(context, time_limit);
  steps.run(std::move(setup), variables);
  Strings targets = project.build.targets;
  if (targets.empty()) targets = {"all"};
  // Newer versions leave the tests' programs out of `all`, and older ones lack this target.
  if (project.build.targets.empty() && project.test.by_preset &&
      trace::content_of(context.folder / "build.ninja").value_or("").find("\nbuild meson-test-prereq:") !=
          std::string::npos)
    targets.emplace_back("meson-test-prereq");
  targets.insert(targets.begin(), {"ninja", "-j1", "-k0"});
  steps.run(std::move(targets));
  if (project.build.targets.empty()) steps.install({"meson", "install", "--no-rebuild"});
  return steps.step();
}

/// An option that is "auto" counts as on, since `init` pins those off that lack something.
Interaction meson_defaults(const BuildContext& context) {
  const project::Project& project = context.project;
  const process::Reply reply = process::ask(
      context.process({"meson", "introspect", "--buildoptions", (project.build.source / "meson.build").string()},
                      project.build.timeout),
      context.stop);
  const nlohmann::json options = nlohmann::json::parse(reply.text, nullptr, false);
  Interaction defaults;
  for (const nlohmann::json& option : options.is_array() ? options : nlohmann::json::array()) {
    const std::string name = option.at("name");
    const nlohmann::json& value = option.at("value");
    if (const auto feature = project.model.find(name))
      defaults.emplace_back(*feature, value != false && value != "disabled");
    if (const auto feature =
            project.model.find(name + '=' + (value.is_string() ? value.get<std::string>() : value.dump())))
      defaults.emplace_back(*feature, true);
  }
  return defaults;
}

std::optional<toolchain::Diagnostic> read_meson_message(toolchain::Lines lines, std::size_t at) {
  static const Pattern error(R"(^(\S*meson\.build:\d+):\d+: ERROR: (.*))");
  static const Pattern lacks(
      R"(^(?:Dependency|Program\(?s?\)?|\S+ (?:shared or static |static |shared )?library|\S+ header) \[?["']([^"']+)["'].* not (?:found|usable))"
      R"(|^Dependency lookup for (\S+) |^Invalid version of dependency, need '([^']+)'|^(python\S*) (?:is missing|not found))");
  static const Pattern refusal(R"(^(?:Problem encountered|Assert failed|Feature \S+ cannot be \w+)(?:: (.*))?)");
  if (lines[at].starts_with("A full log can be found at "))
    return toolchain::Diagnostic{.kind = toolchain::Diagnostic::Kind::summary};
  const auto found = error.find(lines[at]);
  if (!found) return std::nullopt;
  const std::string message((*found)[2]);
  if (const std::string_view name = lacks.capture(message); !name.empty())
    return toolchain::missing_dependency(std::string(name));
  const bool is_refusal = refusal.occurs_in(message);
  if ((is_refusal && tells_of_absence(message)) || message.starts_with("Automatic wrap-based subproject downloading"))
    return toolchain::missing_dependency(message);
  return toolchain::Diagnostic{
      .kind = is_refusal ? toolchain::Diagnostic::Kind::rejection : toolchain::Diagnostic::Kind::error,
      .place = toolchain::place_in((*found)[1]),
      .message = message,
      .signature = toolchain::normalised(lines[at])};
}

bool meson_makes_library(const std::filesystem::path& file, const std::string& name) {
  static const Pattern target(R"(\b(?:shared_|static_|both_)?librar(?:y|ies)\s*\(\s*'([^']+)')");
  const std::string text = file.filename() == "meson.build" ? trace::content_of(file).value_or("") : "";
  return std::ranges::any_of(target.find_all(text), [&](const Pattern::Match& match) { return match[1] == name; });
}

}  // namespace

Strings meson_setup_command(const std::filesystem::path& source) {
  return {"meson", "setup", "--backend=ninja", "--wrap-mode=nodownload", ".", source.string()};
}

Strings meson_statements(std::string_view text) {
  static const Pattern token(R"((?s)'{3}.*?'{3}|'(?:\\.|[^'\\\n])*'|#[^\n]*|\\\r?\n|[^'#\\()\[\]{}\n]+|.)");
  Strings statements(1);
  int depth = 0;
  for (const Pattern::Match& match : token.find_all(text)) {
    const char first = match[0][0];
    if (first == '(' || first == '[' || first == '{') ++depth;
    if (first == ')' || first == ']' || first == '}') --depth;
    if (first == '\n' && depth <= 0) {
      statements.back() = std::string(trim(statements.back()));
      statements.emplace_back();
    } else if (first != '#') {
      statements.back() += first == '\n' || first == '\\' ? " " : match[0];
    }
  }
  return statements;
}

std::map<std::string, std::string> meson_declarations(const std::filesystem::path& source) {
  static const Pattern declaration(R"(^\s*option\s*\(\s*'([^']+)')");
  std::optional<std::string> text = trace::content_of(source / "meson.options");
  if (!text) text = trace::content_of(source / "meson_options.txt");
  std::map<std::string, std::string> declarations;
  for (const std::string& statement : meson_statements(text.value_or(""))) {
    if (declaration.occurs_in(statement)) declarations[std::string(declaration.capture(statement))] = statement;
  }
  return declarations;
}

BuildSystem meson_system() {
  return {.description = {"meson", {"meson.build"}, {"targets", "install"}},
          .find_options = find_meson_options,
          .compilers = BuildSystem::Compilers::by_variables,
          .has_build_types = true,
          .build = build_with_meson,
          .list = list_with_meson,
          .test = test_with_meson,
          .argument = meson_argument,
          .respell = respell_for_meson,
          .own_command =
              [](const OwnCall& call) {
                return fmt::format("meson setup build {}{} && ninja -C build{}", call.source, call.arguments,
                                   call.targets);
              },
          .compiler_flags = mapped_flags,
          .may_write_to_sources = true,
          .defaults = meson_defaults,
          .bookkeeping = {"meson-logs", "meson-private", "intro-buildoptions.json", "meson-info.json"},
          .read_message = read_meson_message,
          .makes_library = meson_makes_library,
          .only_if = meson_only_if,
          .forbid = forbid_in_meson};
}

}  // namespace faultline::build_systems
