#include "build_systems/cmake/cmake_probe.hpp"

#include <fmt/format.h>

#include "build_systems/cmake/cmake.hpp"

namespace faultline::build_systems {

CMakeProbe probe_cmake(const OptionSearch& search, const process::Environment& given, const Strings& known) {
  const std::filesystem::path trace = search.scratch / "faultline-trace.json";
  Strings command = cmake_command(search.source, search.scratch);
  command.insert(command.end(), {"--trace-expand", "--trace-format=json-v1", "--trace-redirect=" + trace.string()});
  for (const std::string& name : known) command.push_back("-U" + name);
  command.insert(command.end(), search.arguments.begin(), search.arguments.end());
  for (const auto& [name, value] : given) command.push_back(fmt::format("-D{}={}", name, value));
  process::Reply answer = search.run(std::move(command));
  search.explain(answer);
  return {std::move(answer.step), read_cmake_trace(trace, search.source), cmake_variables(search.scratch)};
}

}  // namespace faultline::build_systems
