#include "build_systems/cmake/cmake_probe.hpp"

#include <fmt/core.h>

#include "build_systems/cmake/cmake.hpp"
#include "build_systems/cmake/generator.hpp"
#include "build_systems/left_overs.hpp"
#include "support/pattern.hpp"
#include "support/text_file.hpp"

namespace faultline::build_systems {
namespace {

/// What CMake keeps for its next run, and what it or we have logged.
bool is_cmakes_memory(const std::string& path) {
  static const Pattern memory(
      R"(CMakeCache\.txt|CMakeFiles/(\d.*|CMake(Tmp|Scratch)|.*\.(log|yaml|bin))|_deps|faultline-.*|\.ninja_.*)");
  return memory.matches_all_of(path);
}

}  // namespace

CMakeProber::CMakeProber(const OptionSearch& search) : search_(search), with_ninja_(chooses_ninja(search.arguments)) {
  static const Pattern version(R"(version 3\.(\d+)\.)");
  constexpr int oldest = 16;
  const std::string text = search.output_of("run cmake", {"cmake", "--version"}, "install CMake 3.16 or later");
  const std::string minor(version.capture(text));
  if (!minor.empty() && std::stoi(minor) < oldest)
    throw InputError("CMake 3." + minor + " is too old", "install CMake 3.16 or later");
  traces_as_json_ = minor != std::to_string(oldest);
}

CMakeProbe CMakeProber::probe(const process::Environment& given, const Strings& known) {
  remove_left_overs(search_.scratch, is_cmakes_memory);
  if (!cache_.empty()) write_file(search_.scratch / "CMakeCache.txt", cache_);
  const std::filesystem::path trace = search_.scratch / "faultline-trace.txt";
  Strings command = cmake_command(search_.source, search_.scratch, with_ninja_);
  command.insert(command.end(),
                 {"--trace-expand", "--trace-redirect=" + trace.string(), "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"});
  if (traces_as_json_) command.emplace_back("--trace-format=json-v1");
  for (const std::string& name : known) command.push_back("-U" + name);
  command.insert(command.end(), search_.arguments.begin(), search_.arguments.end());
  for (const auto& [name, value] : given) command.push_back(fmt::format("-D{}={}", name, value));
  process::Reply answer = search_.run(std::move(command));
  search_.explain(answer);
  if (with_ninja_ && cache_.empty() && blames_ninja(answer.step)) {
    with_ninja_ = false;
    remove_left_overs(search_.scratch, nothing_stays);
    return probe(given, known);
  }

  CMakeProbe result{(traces_as_json_ ? read_cmake_trace : read_plain_cmake_trace)(trace, search_.source),
                    std::move(answer.step)};
  if (!result.step.passed()) return result;
  result.variables = cmake_variables_or_cache(search_.scratch);
  result.outline = outline_of_tree(search_.scratch, is_cmakes_memory);
  return result;
}

void CMakeProber::keep_cache() { cache_ = read_bytes(search_.scratch / "CMakeCache.txt"); }

}  // namespace faultline::build_systems
