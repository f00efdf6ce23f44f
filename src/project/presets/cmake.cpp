#include "project/presets/cmake.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "project/overrides.hpp"
#include "project/presets/ctest.hpp"
#include "project/variables.hpp"
#include "support/shell_word.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline {
namespace {

constexpr const char* recorded_variables = "faultline-variables.txt";

bool has_ninja() {
  static const bool found =
      process::run_process({.arguments = process::shell_command("command -v ninja")}).exited_with(0);
  return found;
}

/// The cache would keep the value that the last configuration gave an option that this one leaves at its default.
std::set<std::string> stale_entries(const Project& project) {
  std::set<std::string> removals;
  for (const Feature& feature : project.model.features()) {
    if (!feature.abstract && !valued_option(feature).empty()) removals.insert("-U" + valued_option(feature));
  }
  for (const auto& [literal, effect] : project.mappings) {
    for (const std::string& word : effect.arguments) {
      if (word.starts_with("-D") && word.size() > 2)
        removals.insert("-U" + word.substr(2, word.find_first_of(":=") - 2));
    }
  }
  return removals;
}

Strings configure_command(const Site& site) {
  Strings words = cmake_command(site.project.build.source, site.folder);
  std::ranges::copy(stale_entries(site.project), std::back_inserter(words));
  std::ranges::copy(preset_arguments(site), std::back_inserter(words));

  std::string flags = site.environment.at("FAULTLINE_CFLAGS");
  for (const std::string& flag : effect_of(site.project.mappings, site.configuration).flags)
    flags += ' ' + shell_word(flag);
  for (const std::string variable : {"-DCMAKE_C_FLAGS=", "-DCMAKE_CXX_FLAGS="}) {
    if (flags.empty()) break;
    const auto given =
        std::find_if(words.rbegin(), words.rend(), [&](const std::string& word) { return word.starts_with(variable); });
    words.push_back((given == words.rend() ? variable : *given + " ") + flags);
  }
  return words;
}

Strings build_command(const Project& project) {
  Strings words{"cmake", "--build", "."};
  for (const std::string& target : project.build.targets) words.insert(words.end(), {"--target", target});
  words.insert(words.end(), {"--", "-j1", has_ninja() ? "-k0" : "-k"});
  return words;
}

Step build_with_cmake(const Site& site, TimeLimit time_limit) {
  BuildSteps steps(site, time_limit);
  steps.run(configure_command(site));
  steps.fail_with(overrides(site, cmake_variables(site.folder),
                            [](const std::string& value) { return std::optional(cmake_truth(value)); }));
  // A program that only the last configuration built must not be there for the tests to find.
  if (has_ninja()) steps.run({"ninja", "-t", "cleandead"});
  steps.run(build_command(site.project));
  return steps.step();
}

}  // namespace

Strings cmake_command(const std::filesystem::path& source, const std::filesystem::path& folder) {
  const std::filesystem::path hook = folder / "faultline-record.cmake";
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

Preset cmake_preset() {
  return {"cmake",         {"CMakeLists.txt"}, {"targets"},    build_with_cmake,
          list_with_ctest, test_with_ctest,    cmake_argument, true};
}

}  // namespace faultline
