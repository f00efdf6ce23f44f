#include "build_systems/cmake/cmake_trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "build_systems/cmake/cmake.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

std::optional<CMakeOption> declaration(const std::string& command, const Strings& arguments) {
  const auto argument = [&](std::size_t at) { return at < arguments.size() ? arguments[at] : ""; };
  if (command == "option") return CMakeOption{argument(0), "BOOL", argument(1), argument(2)};
  if (command == "cmake_dependent_option") {
    return CMakeOption{.name = argument(0),
                       .type = "BOOL",
                       .help = argument(1),
                       .initial = argument(2),
                       .condition = argument(3),
                       .otherwise = cmake_truth(argument(4))};
  }
  const std::size_t cache = std::ranges::find(arguments, "CACHE") - arguments.begin();
  if (command != "set" || cache == 0 || cache + 3 != arguments.size() || argument(cache + 1) == "INTERNAL")
    return std::nullopt;
  return CMakeOption{argument(0), argument(cache + 1), argument(cache + 2), cache == 2 ? argument(1) : ""};
}

/// set_property(CACHE NAME... [APPEND] PROPERTY STRINGS VALUE...)
void note_strings(const Strings& arguments, std::vector<CMakeOption>& options) {
  const auto property = std::ranges::find(arguments, "PROPERTY");
  if (arguments.end() - property < 2 || arguments[0] != "CACHE" || property[1] != "STRINGS") return;
  for (CMakeOption& option : options) {
    if (std::find(arguments.begin(), property, option.name) == property) continue;
    std::istringstream list(fmt::format("{}", fmt::join(property + 2, arguments.end(), ";")));
    for (std::string value; std::getline(list, value, ';');) option.values.push_back(value);
  }
}

void note_cmake_call(const nlohmann::json& call, const std::filesystem::path& source,
                     std::vector<CMakeOption>& options) {
  const std::string command = lower_case(call.value("cmd", ""));
  const Strings arguments = call.value("args", Strings());
  if (command == "set_property") note_strings(arguments, options);
  std::optional<CMakeOption> option = declaration(command, arguments);
  if (!option || std::ranges::count(options, option->name, &CMakeOption::name) > 0) return;
  option->file = std::filesystem::path(call.value("file", "")).lexically_relative(source).string();
  if (!option->file.starts_with("..") || option->name == "BUILD_TESTING") options.push_back(std::move(*option));
}

}  // namespace

std::vector<CMakeOption> read_cmake_trace(const std::filesystem::path& trace, const std::filesystem::path& source) {
  std::vector<CMakeOption> options;
  std::ifstream lines(trace);
  for (std::string line; std::getline(lines, line);) {
    if (line.find("\"CACHE\"") == std::string::npos && line.find("option\"") == std::string::npos &&
        line.find("OPTION\"") == std::string::npos && line.find("Option\"") == std::string::npos)
      continue;
    try {
      note_cmake_call(nlohmann::json::parse(line), source, options);
    } catch (const nlohmann::json::exception&) {
      continue;  // The last line of a run that crashed may be cut short.
    }
  }
  return options;
}

}  // namespace faultline::build_systems
