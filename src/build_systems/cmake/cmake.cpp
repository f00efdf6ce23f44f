#include "build_systems/cmake/cmake.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "build_systems/build_steps.hpp"
#include "build_systems/cmake/cmake_edits.hpp"
#include "build_systems/cmake/cmake_inputs.hpp"
#include "build_systems/cmake/cmake_messages.hpp"
#include "build_systems/cmake/ctest.hpp"
#include "build_systems/cmake/generator.hpp"
#include "build_systems/cmake/test_programs.hpp"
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

/// A clean build, which is what confirms a fault, has CMake's own checks.
void remember_checks(const BuildContext& context) {
  if (!context.may_remember_checks) return;
  write_file(context.folder / hook_name, read_bytes(context.folder / hook_name) + "set(faultline_checks [====[" +
                                             context.tracing->checks.string() + "]====])\n" +
#include "remembered_checks.cmake.inc"
  );
}

Strings configure_command(const BuildContext& context, bool with_ninja) {
  Strings words = cmake_command(context.project.build.source, context.folder, with_ninja);
  std::ranges::copy(system_arguments(context), std::back_inserter(words));
  remember_checks(context);

  std::string flags = context.environment.at("FAULTLINE_CFLAGS");
  for (const std::string& flag : flags_for_checks(context)) flags += ' ' + shell_word(flag);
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

Strings build_command(const BuildContext& context, const Strings& targets) {
  Strings words{"cmake", "--build", "."};
  std::ranges::copy(build_type_arguments(context, "--config"), std::back_inserter(words));
  for (const std::string& target : targets) words.insert(words.end(), {"--target", target});
  words.insert(words.end(), {"--", "-j1", is_ninja_tree(context.folder) ? "-k0" : "-k"});
  return words;
}

/// CMake writes its cache even if it then fails.
Interaction cmake_defaults(const BuildContext& context) {
  Strings command = cmake_command(context.project.build.source, context.folder, false);
  std::ranges::copy(context.project.build.arguments, std::back_inserter(command));
  remember_checks(context);
  static_cast<void>(context.run(std::move(command), context.project.build.timeout));
  const process::Environment values = cmake_variables_or_cache(context.folder);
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

/// What the default target leaves out: the programs of tests, and installing.
void complete_cmake_build(const BuildContext& context, TimeLimit time_limit, BuildSteps& steps) {
  const project::Project& project = context.project;
  if (!steps.passed() || !project.build.targets.empty()) return;
  if (project.test.by_preset) {
    const Strings programs = unbuilt_test_programs(context, time_limit);
    if (!programs.empty()) steps.run(build_command(context, programs));
  }
  // The prefix is for scripts that ignore DESTDIR.
  Strings install{"cmake", "--install", ".", "--prefix", (install_folder(context) / "prefix").string()};
  std::ranges::copy(build_type_arguments(context, "--config"), std::back_inserter(install));
  steps.install(std::move(install));
}

/// Every configure step starts without CMake's cache, since any entry may depend on the options.
toolchain::Step build_with_generator(const BuildContext& context, TimeLimit time_limit, bool with_ninja) {
  std::vector<std::filesystem::path> written{context.folder};
  if (context.copied_from != nullptr) written.push_back(context.project.build.source);
  // With its old time, Ninja would take its own file for stale, and run CMake again.
  const FileTimes times(written,
                        [](const std::string& path) { return outlasts_cmake_build(path) || path == "build.ninja"; });
  const bool has_objects = with_ninja && times.knows_last_build();
  remove_left_overs(context.folder, has_objects ? outlasts_cmake_build : is_fetched_by_cmake);

  BuildSteps steps(context, time_limit);
  steps.run(configure_command(context, with_ninja));
  steps.fail_with(overrides(context, cmake_variables(context.folder),
                            [](const std::string& value) { return std::optional(cmake_truth(value)); }));
  const Strings command = build_command(context, context.project.build.targets);
  if (!steps.passed() || !with_ninja) {
    steps.run(command);
    complete_cmake_build(context, time_limit, steps);
    return steps.step();
  }

  times.settle();
  const bool reuses_objects = has_objects && !times.sees_new_header();
  if (reuses_objects) {
    remove_dead_objects(context, time_limit);
  } else if (has_objects) {
    remove_cmake_objects(context);
  }
  toolchain::Step compiled = context.run(command, time_limit);
  if (reuses_objects && compiled.verdict != toolchain::Verdict::timed_out && times.sees_new_header()) {
    remove_cmake_objects(context);
    compiled = context.run(command, time_limit);
  }
  steps.add(compiled);
  complete_cmake_build(context, time_limit, steps);
  times.note();
  return steps.step();
}

toolchain::Step build_with_cmake(const BuildContext& context, TimeLimit time_limit) {
  const bool with_ninja = chooses_ninja(system_arguments(context));
  toolchain::Step step = build_with_generator(context, time_limit, with_ninja);
  const bool is_ours = with_ninja && (blames_ninja(step) || came_too_early(step, context.folder));
  return is_ours ? build_with_generator(context, time_limit, false) : std::move(step);
}

}  // namespace

Strings cmake_command(const std::filesystem::path& source, const std::filesystem::path& folder, bool with_ninja) {
  const std::filesystem::path hook = folder / hook_name;
  write_file(hook,
#include "real_values.cmake.inc"
  );
  std::filesystem::remove(folder / recorded_variables);
  // Unlike -G, the variable gives way to the user's arguments.
  return {"env",
          with_ninja ? "CMAKE_GENERATOR=Ninja" : "CMAKE_GENERATOR=Unix Makefiles",
          "cmake",
          "-S",
          source.string(),
          "-B",
          ".",
          "--no-warn-unused-cli",
          "-DCMAKE_PROJECT_INCLUDE_BEFORE=" + hook.string()};
}

process::Environment cmake_variables(const std::filesystem::path& folder) {
  return read_assignments(folder / recorded_variables);
}

process::Environment cmake_variables_or_cache(const std::filesystem::path& folder) {
  process::Environment values = cmake_variables(folder);
  for (const auto& [name, value] : read_assignments(folder / "CMakeCache.txt"))
    values.try_emplace(name.substr(0, name.find(':')), value);
  return values;
}

bool cmake_truth(std::string_view value) {
  static constexpr std::array falsehoods{"", "0", "off", "no", "false", "n", "ignore", "notfound"};
  return std::ranges::count(falsehoods, lower_case(value)) == 0 && !value.ends_with("-NOTFOUND");
}

BuildSystem cmake_system() {
  return {.description = {"cmake", {"CMakeLists.txt"}, {"targets", "install"}},
          .find_options = find_cmake_options,
          .compilers = BuildSystem::Compilers::by_variables,
          .has_build_types = true,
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
          .makes_library = cmake_makes_library,
          .only_if = cmake_only_if,
          .forbid = forbid_in_cmake};
}

}  // namespace faultline::build_systems
