#include "build_systems/make/make.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "build_systems/absence.hpp"
#include "build_systems/build_steps.hpp"
#include "build_systems/options/macro_options.hpp"
#include "project/project_files.hpp"
#include "project/source_copy.hpp"
#include "project/variables.hpp"
#include "support/pattern.hpp"
#include "support/shell_word.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"
#include "toolchain/compiler_messages.hpp"

namespace faultline::build_systems {
namespace {

Strings makefile_names() { return {"Makefile", "GNUmakefile", "makefile"}; }

Strings make_variables(const BuildContext& context) {
  Strings words = system_arguments(context);
  if (context.delivers_flags()) return words;
  const Strings compilers = compilers_with(
      context, project::defines_of(context.project.model, context.configuration, context.project.mappings), true);
  words.insert(words.end(), compilers.begin(), compilers.end());
  return words;
}

Strings make_flags(const BuildContext& context) {
  Strings flags;
  for (const auto& [name, selected] :
       project::plain_settings(context.project.model, context.configuration, context.project.mappings)) {
    if (selected) flags.push_back("-D" + name);
  }
  std::ranges::copy(mapped_flags(context), std::back_inserter(flags));
  return flags;
}

std::optional<toolchain::Diagnostic> read_make_message(toolchain::Lines lines, std::size_t at) {
  static const Pattern own(R"(^\S*make(?:\[\d+\])?: (.*))");
  static const Pattern killed(R"(\] (Killed|Error 137))");
  static const Pattern no_program(R"(^(\S+): (?:No such file or directory|Command not found)$)");
  static const Pattern summary(R"(^(\*\*\* .*(Error \d+|Waiting for)|Target|Leaving|Entering))");
  // What $(error) prints, unless the words are make's own.
  static const Pattern stop(R"(^\S+:\d+: \*\*\* (.*)\.  Stop\.$)");
  static const Pattern makes_own(
      "^(missing|extraneous|unterminated|invalid|recipe commences|commands commence|Recursive variable|target "
      "(pattern|file)|multiple target|mixed implicit|insufficient|empty variable|only one|non-numeric|first "
      "argument|prerequisites cannot)");
  const std::string_view words = own.capture(lines[at]);
  const std::string line(trim(words.empty() ? "" : lines[at]));
  if (killed.occurs_in(words))
    return toolchain::Diagnostic{.kind = toolchain::Diagnostic::Kind::exhaustion, .message = line};
  if (const std::string_view refusal = stop.capture(lines[at]); !refusal.empty() && !makes_own.occurs_in(refusal)) {
    if (tells_of_absence(refusal)) return toolchain::missing_dependency(std::string(refusal));
    return toolchain::Diagnostic{.kind = toolchain::Diagnostic::Kind::rejection,
                                 .place = toolchain::place_in(lines[at].substr(0, lines[at].find(": ***"))),
                                 .message = std::string(refusal),
                                 .signature = toolchain::normalised(lines[at])};
  }
  if (const std::string_view program = no_program.capture(words); !program.empty())
    return toolchain::Diagnostic{
        .kind = toolchain::Diagnostic::Kind::missing_command, .symbol = std::string(program), .message = line};
  if (summary.occurs_in(words)) return toolchain::Diagnostic{.kind = toolchain::Diagnostic::Kind::summary};
  return std::nullopt;
}

bool make_makes_library(const std::filesystem::path& file, const std::string& name) {
  static const Pattern library(R"(\blib([\w+.-]+?)\.(?:a|la|so)\b)");
  const std::string text = is_makefile(file) ? read_bytes(file) : "";
  return std::ranges::any_of(library.find_all(text), [&](const Pattern::Match& match) { return match[1] == name; });
}

bool has_file_newer_than(const std::filesystem::path& folder, std::filesystem::file_time_type time) {
  return std::ranges::any_of(std::filesystem::recursive_directory_iterator(folder), [&](const auto& entry) {
    return !entry.is_symlink() && entry.is_regular_file() && entry.last_write_time() > time;
  });
}

toolchain::Step build_with_make(const BuildContext& context, TimeLimit time_limit) {
  project::copy_sources(context.project.build.source, context.folder);
  // What the user's own last build left behind would count as up to date.
  process::run_process(context.process({"make", "clean"}, time_limit), context.stop);
  const auto start = std::filesystem::file_time_type::clock::now();
  toolchain::Step step = context.run(make_command(make_variables(context), context.project.build.targets), time_limit);
  // With LIBTOOL unset, "$(LIBTOOL) --mode=compile" starts with a dash, and make passes without having made anything.
  if (step.passed() && step.output.find("Error 127 (ignored)") != std::string::npos &&
      !has_file_newer_than(context.folder, start))
    return toolchain::Step::failure(std::move(step.output), step.seconds);
  return step;
}

Listing list_make_target(const BuildContext& context, TimeLimit /*time_limit*/) {
  const std::string target = test_target(read_bytes(makefile_in(context.folder)));
  return {.tests = target.empty() ? Strings() : Strings{target}};
}

toolchain::Step test_with_make(const BuildContext& context, const std::string& name, TimeLimit time_limit,
                               const process::Environment& extra) {
  return context.run(make_command(make_variables(context), {name}), time_limit, extra);
}

}  // namespace

std::filesystem::path makefile_in(const std::filesystem::path& folder) {
  for (const char* name : {"GNUmakefile", "makefile", "Makefile"}) {
    if (std::filesystem::exists(folder / name)) return folder / name;
  }
  return {};
}

bool is_makefile(const std::filesystem::path& file) {
  return lower_case(file.filename().string()).find("makefile") != std::string::npos || file.extension() == ".mk";
}

std::string test_target(std::string_view makefile) {
  for (const char* target : {"check", "test"}) {
    for (const std::string_view line : split_lines(makefile)) {
      const std::size_t colon = line.find(':');
      if (colon == std::string_view::npos || line.find_first_of("=#\t") < colon || line.substr(colon).starts_with(":="))
        continue;
      if ((' ' + std::string(line.substr(0, colon)) + ' ').find(' ' + std::string(target) + ' ') != std::string::npos)
        return target;
    }
  }
  return {};
}

MakeValues ask_make(const BuildContext& context, const std::filesystem::path& folder, const Strings& arguments,
                    const Strings& names, TimeLimit time_limit) {
  static const Pattern line(R"((?m)^faultline (\w+)=(.*))");
  std::string rule = "--eval=faultline-values: ; @:";
  for (const std::string& name : names) rule += fmt::format("$(info faultline {0}=$({0}))", name);
  process::Process command = context.process({"make", "-s", rule, "faultline-values"}, time_limit);
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  command.folder /= folder;
  const process::Reply answer = process::ask(std::move(command), context.stop);
  MakeValues values{answer.step};
  for (const Pattern::Match& match : line.find_all(answer.text)) values.of[std::string(match[1])] = trim(match[2]);
  return values;
}

Strings compilers_with(const BuildContext& context, const Strings& flags, bool has_makefile) {
  std::string suffix = context.environment.at("FAULTLINE_CFLAGS");
  for (const std::string& flag : flags) suffix += ' ' + shell_word(flag);
  if (suffix.empty()) return {};
  process::Environment own;
  if (has_makefile)
    own = ask_make(context, {}, system_arguments(context), {"CC", "CXX"}, context.project.build.timeout).of;
  Strings words;
  for (const auto& [variable, usual] : {std::pair{"CC", "cc"}, {"CXX", "c++"}}) {
    std::string compiler = std::getenv(variable) == nullptr ? usual : std::getenv(variable);
    if (context.environment.contains(variable)) compiler = context.environment.at(variable);
    const std::string start = std::string(variable) + '=';
    for (const std::string& argument : system_arguments(context)) {
      if (argument.starts_with(start)) compiler = argument.substr(start.size());
    }
    if (!own[variable].empty()) compiler = own[variable];
    words.push_back((start + compiler).append(" ").append(trim(suffix)));
  }
  return words;
}

Strings make_command(const Strings& variables, const Strings& targets) {
  Strings words{"make", "-j1", "-k"};
  words.insert(words.end(), variables.begin(), variables.end());
  words.insert(words.end(), targets.begin(), targets.end());
  return words;
}

BuildSystem make_system() {
  return {.description = {"make", makefile_names(), {"targets"}},
          .is_project =
              [](const std::filesystem::path& folder) {
                return std::ranges::any_of(project::files_in(folder), project::is_c_or_cpp_unit);
              },
          .known_by = "a Makefile",
          .sign = BuildSystem::Sign::common,
          .find_options = find_make_variables,
          .find_macros = find_macro_options,
          .compilers = BuildSystem::Compilers::by_arguments,
          .build = build_with_make,
          .list = list_make_target,
          .test = test_with_make,
          .own_command =
              [](const OwnCall& call) {
                if (call.macros.empty())
                  return fmt::format("make -B -C {}{}{}", call.source, call.arguments, call.targets);
                // The macros would replace a compiler among the arguments.
                if (call.arguments.find("CC=") != std::string::npos) return std::string();
                return fmt::format("make -B -C {}{} CC={} CXX={}{}", call.source, call.arguments,
                                   shell_word("cc" + call.macros), shell_word("c++" + call.macros), call.targets);
              },
          .compiler_flags = make_flags,
          .relies_on_delivery = true,
          .builds_in_sources = true,
          .defaults = no_macros,
          .read_message = read_make_message,
          .makes_library = make_makes_library};
}

}  // namespace faultline::build_systems
