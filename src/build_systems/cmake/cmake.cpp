#include "build_systems/cmake/cmake.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "build_systems/build_steps.hpp"
#include "build_systems/cmake/cmake_inputs.hpp"
#include "build_systems/cmake/cmake_messages.hpp"
#include "build_systems/cmake/ctest.hpp"
#include "build_systems/file_times.hpp"
#include "build_systems/overrides.hpp"
#include "project/variables.hpp"
#include "support/pattern.hpp"
#include "support/shell_word.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

constexpr const char* recorded_variables = "faultline-variables.txt";
constexpr const char* hook_name = "faultline-record.cmake";

bool has_ninja() {
  static const bool found =
      process::run_process({.arguments = process::shell_command("command -v ninja")}).exited_with(0);
  return found;
}

/// A clean build, which is what confirms a fault, has CMake's own checks.
void remember_checks(const BuildContext& context) {
  if (!context.may_remember_checks) return;
  write_file(context.folder / hook_name, read_bytes(context.folder / hook_name) + "set(faultline_checks [====[" +
                                             (context.workplace / "cmake.checks").string() + "]====])\n" +
#include "remembered_checks.cmake.inc"
  );
}

Strings configure_command(const BuildContext& context) {
  Strings words = cmake_command(context.project.build.source, context.folder);
  std::ranges::copy(system_arguments(context), std::back_inserter(words));
  remember_checks(context);

  std::string flags = context.environment.at("FAULTLINE_CFLAGS");
  for (const std::string& flag : project::effect_of(context.project.mappings, context.configuration).flags)
    flags += ' ' + shell_word(flag);
  for (const auto& [name, inherited] : {std::pair{"C", "CFLAGS"}, {"CXX", "CXXFLAGS"}}) {
    if (flags.empty()) break;
    const std::string variable = fmt::format("-DCMAKE_{}_FLAGS=", name);
    const auto given =
        std::find_if(words.rbegin(), words.rend(), [&](const std::string& word) { return word.starts_with(variable); });
    const char* own = std::getenv(inherited);
    words.push_back(
        fmt::format("{} {}", given == words.rend() ? variable + (own == nullptr ? "" : own) : *given, flags));
  }
  return words;
}

Strings build_command(const project::Project& project) {
  Strings words{"cmake", "--build", "."};
  for (const std::string& target : project.build.targets) words.insert(words.end(), {"--target", target});
  words.insert(words.end(), {"--", "-j1", has_ninja() ? "-k0" : "-k"});
  return words;
}

/// CMake writes its cache even if it then fails.
Interaction cmake_defaults(const BuildContext& context) {
  Strings command = cmake_command(context.project.build.source, context.folder);
  std::ranges::copy(context.project.build.arguments, std::back_inserter(command));
  remember_checks(context);
  static_cast<void>(context.run(std::move(command), context.project.build.timeout));
  process::Environment values = cmake_variables(context.folder);
  for (const auto& [name, value] : read_assignments(context.folder / "CMakeCache.txt"))
    values.try_emplace(name.substr(0, name.find(':')), value);
  Interaction defaults;
  for (const Literal literal : context.configuration.literals()) {
    const Feature& feature = context.project.model[literal.feature()];
    const auto value = values.find(option_of(feature.name));
    if (value == values.end()) continue;
    defaults.emplace_back(literal.feature(), valued_option(feature).empty()
                                                 ? cmake_truth(value->second)
                                                 : feature.name == value->first + '=' + value->second);
  }
  return defaults;
}

/// Objects, and Ninja's notes of the command and the files from which each was made.
bool is_compiled_by_ninja(const std::string& path) {
  static const Pattern compiled(R"(^\.ninja_(log|deps)$|(^|/)CMakeFiles/[^/]+\.dir/.*\.(o|gch|pch|gcno|dwo)$)");
  return compiled.occurs_in(path);
}

/// FetchContent notices by itself when these are out of date.
bool is_fetched_by_cmake(const std::string& path) {
  static const Pattern fetched("_deps/[^/]+-(src|subbuild)");
  return fetched.matches_all_of(path);
}

bool outlasts_cmake_build(const std::string& path) {
  return is_compiled_by_ninja(path) || is_fetched_by_cmake(path) || path == FileTimes::note_name;
}

void remove_cmake_objects(const BuildContext& context) {
  for (const std::filesystem::directory_entry& entry : entries_besides(context.folder, is_fetched_by_cmake)) {
    if (!entry.is_directory() && is_compiled_by_ninja(entry.path().lexically_relative(context.folder)))
      std::filesystem::remove(entry.path());
  }
}

/// The trace counts each object that is still there as a part of the build. Another file that Ninja made last time may
/// have come from the configure step now, and stays.
void remove_dead_objects(const BuildContext& context, TimeLimit time_limit) {
  static const Pattern dead("(?m)^Remove (.*)");
  const toolchain::Step listed = context.run({"ninja", "-n", "-v", "-t", "cleandead"}, time_limit);
  for (const Pattern::Match& match : dead.find_all(listed.output)) {
    if (is_compiled_by_ninja(std::string(match[1]))) std::filesystem::remove(context.folder / match[1]);
  }
}

/// Every configure step starts without CMake's cache, since any entry may depend on the options.
toolchain::Step build_with_cmake(const BuildContext& context, TimeLimit time_limit) {
  std::vector<std::filesystem::path> written{context.folder};
  if (context.copied_from != nullptr) written.push_back(context.project.build.source);
  // With its old time, Ninja would take its own file for stale, and run CMake again.
  const FileTimes times(written,
                        [](const std::string& path) { return outlasts_cmake_build(path) || path == "build.ninja"; });
  remove_left_overs(context.folder, times.knows_last_build() ? outlasts_cmake_build : is_fetched_by_cmake);

  BuildSteps steps(context, time_limit);
  steps.run(configure_command(context));
  steps.fail_with(overrides(context, cmake_variables(context.folder),
                            [](const std::string& value) { return std::optional(cmake_truth(value)); }));
  if (!steps.passed() || !has_ninja()) {
    steps.run(build_command(context.project));
    return steps.step();
  }
  times.settle();
  const bool reuses_objects = times.knows_last_build() && !times.sees_new_header();
  if (reuses_objects) {
    remove_dead_objects(context, time_limit);
  } else if (times.knows_last_build()) {
    remove_cmake_objects(context);
  }
  toolchain::Step compiled = context.run(build_command(context.project), time_limit);
  if (reuses_objects && compiled.verdict != toolchain::Verdict::timed_out && times.sees_new_header()) {
    remove_cmake_objects(context);
    compiled = context.run(build_command(context.project), time_limit);
  }
  steps.add(compiled);
  times.note();
  return steps.step();
}

}  // namespace

Strings cmake_command(const std::filesystem::path& source, const std::filesystem::path& folder) {
  const std::filesystem::path hook = folder / hook_name;
  write_file(hook,
#include "real_values.cmake.inc"
  );
  std::filesystem::remove(folder / recorded_variables);
  return {"cmake",
          "-S",
          source.string(),
          "-B",
          ".",
          "--no-warn-unused-cli",
          "-G",
          has_ninja() ? "Ninja" : "Unix Makefiles",
          "-DCMAKE_PROJECT_INCLUDE_BEFORE=" + hook.string()};
}

process::Environment cmake_variables(const std::filesystem::path& folder) {
  return read_assignments(folder / recorded_variables);
}

bool cmake_truth(std::string_view value) {
  static constexpr std::array falsehoods{"", "0", "off", "no", "false", "n", "ignore", "notfound"};
  return std::ranges::count(falsehoods, lower_case(value)) == 0 && !value.ends_with("-NOTFOUND");
}

BuildSystem cmake_system() {
  return {.description = {"cmake", {"CMakeLists.txt"}, {"targets"}},
          .find_options = find_cmake_options,
          .build = build_with_cmake,
          .list = list_with_ctest,
          .test = test_with_ctest,
          .tests_are_programs = true,
          .argument = cmake_argument,
          .own_command =
              [](const OwnCall& call) {
                return fmt::format("cmake -S {} -B build{} && cmake --build build{}{}", call.source, call.arguments,
                                   call.targets.empty() ? "" : " --target", call.targets);
              },
          .compiler_flags = mapped_flags,
          .reuses_trees = true,
          .remembers_checks = true,
          .may_write_to_sources = true,
          .defaults = cmake_defaults,
          .files_read = files_read_by_cmake,
          .bookkeeping = {"CMakeCache.txt", "CMakeFiles", "Testing"},
          .read_message = read_cmake_message,
          .makes_library = cmake_makes_library};
}

}  // namespace faultline::build_systems
