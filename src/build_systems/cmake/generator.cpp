#include "build_systems/cmake/generator.hpp"

#include <algorithm>

#include "build_systems/build_steps.hpp"
#include "build_systems/left_overs.hpp"
#include "support/pattern.hpp"

namespace faultline::build_systems {

bool chooses_ninja(const Strings& arguments) {
  static const bool is_installed =
      process::run_process({.arguments = process::shell_command("command -v ninja")}).exited_with(0);
  static const Pattern generator("^(-G|-DCMAKE_GENERATOR[:=]|--preset)");
  return is_installed &&
         std::ranges::none_of(arguments, [](const std::string& word) { return generator.occurs_in(word); });
}

Strings makefiles_generator() { return {"-G", "Unix Makefiles"}; }

bool blames_ninja(const toolchain::Step& step) {
  static const Pattern refusal(R"((?m)^\s*ninja: error: |^CMake Error.*\n(?:.+\n){0,2}.*\bNinja\b)");
  return step.verdict == toolchain::Verdict::failed && refusal.occurs_in(step.output);
}

bool came_too_early(const toolchain::Step& step, const std::filesystem::path& tree) {
  static const Pattern lacking(R"(fatal error: (?:'([^']+)' file not found|(\S+): No such file))");
  const std::string name = std::filesystem::path(lacking.capture(step.output)).filename();
  return step.verdict == toolchain::Verdict::failed && !name.empty() &&
         std::ranges::any_of(entries_besides(tree, nothing_stays),
                             [&](const auto& entry) { return entry.path().filename() == name; });
}

bool is_ninja_tree(const std::filesystem::path& tree) { return std::filesystem::exists(tree / "build.ninja"); }

Strings build_type_arguments(const BuildContext& context, const std::string& flag) {
  static const Pattern given(R"(^-DCMAKE_BUILD_TYPE(?::\w+)?=(.+))");
  if (!std::filesystem::exists(context.folder / "CMakeFiles/common.ninja")) return {};
  std::string type = "Debug";
  for (const std::string& word : system_arguments(context)) {
    if (given.occurs_in(word)) type = given.capture(word);
  }
  return {flag, type};
}

}  // namespace faultline::build_systems
