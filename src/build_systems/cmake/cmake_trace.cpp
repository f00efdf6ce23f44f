#include "build_systems/cmake/cmake_trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "build_systems/cmake/cmake.hpp"
#include "project/project_files.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"
#include "trace/folders.hpp"

namespace faultline::build_systems {
namespace {

/// set(CACHE{NAME} [TYPE T] [HELP TEXT...] [FORCE] VALUE [VALUE...]), from CMake 4.2.
std::optional<CMakeOption> declaration_by_keywords(const Strings& arguments) {
  CMakeOption option{.name = arguments[0].substr(6, arguments[0].size() - 7), .type = "STRING"};
  std::string keyword;
  for (const std::string& word : std::span(arguments).subspan(1)) {
    if (keyword != "VALUE" && (word == "TYPE" || word == "HELP" || word == "FORCE" || word == "VALUE")) {
      keyword = word;
      if (word == "FORCE") return std::nullopt;
    } else if (keyword == "TYPE") {
      option.type = word;
    } else {
      (keyword == "HELP" ? option.help : option.initial) += word;
    }
  }
  return option.type == "INTERNAL" ? std::nullopt : std::optional(option);
}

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
  if (command == "set" && argument(0).starts_with("CACHE{")) return declaration_by_keywords(arguments);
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
    for (std::string value; std::getline(list, value, ';');) {
      if (!value.empty()) option.values.push_back(value);
    }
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

CMakeTrace read_cmake_trace(const std::filesystem::path& trace, const std::filesystem::path& source) {
  static const Pattern declares(R"("CACHE["{]|(?i)option")");
  static const Pattern file(R"x("file":"([^"]+)")x");
  CMakeTrace result;
  std::set<std::string, std::less<>> files;
  std::ifstream lines(trace);
  for (std::string line; std::getline(lines, line);) {
    if (const std::string_view name = file.capture(line); !files.contains(name)) files.emplace(name);
    if (!declares.occurs_in(line)) continue;
    try {
      note_cmake_call(nlohmann::json::parse(line), source, result.declared);
    } catch (const nlohmann::json::exception&) {
      continue;  // The last line of a run that crashed may be cut short.
    }
  }
  for (const std::string& name : files) {
    if (project::lies_in(name, source)) result.files.insert(std::filesystem::path(name).lexically_relative(source));
  }
  return result;
}

CMakeTrace read_plain_cmake_trace(const std::filesystem::path& trace, const std::filesystem::path& source) {
  static const Pattern call(R"((?m)^(/.+)\(\d+\):  (\w+)\((\S*)(.*))");
  static const Pattern entry(R"((?m)^((?://.*\n)*)([^/#\s:][^:\n]*):(\w+)=(.*))");
  static const Pattern wrapping(R"((?m)^//|\n)");
  const std::string cache = trace::content_of(trace.parent_path() / "CMakeCache.txt").value_or("");
  std::map<std::string_view, Pattern::Match> entries;
  for (const Pattern::Match& match : entry.find_all(cache)) entries[match[2]] = match;

  CMakeTrace result;
  const std::string text = trace::content_of(trace).value_or("");
  for (const Pattern::Match& match : call.find_all(text)) {
    const std::string file = std::filesystem::path(match[1]).lexically_relative(source);
    if (!file.starts_with("..")) result.files.insert(file);
    const std::string command = lower_case(match[2]);
    const std::string name(match[3]);
    const bool declares =
        command.ends_with("option") ||
        (command == "set" && match[4].find(" CACHE ") != std::string_view::npos && !match[4].ends_with(" FORCE )"));
    if (!declares || !entries.contains(name) || entries[name][3] == "INTERNAL" ||
        (file.starts_with("..") && name != "BUILD_TESTING") ||
        std::ranges::count(result.declared, name, &CMakeOption::name) > 0)
      continue;
    const Pattern::Match& cached = entries[name];
    result.declared.push_back(
        {name, std::string(cached[3]), wrapping.replace(std::string(cached[1]), ""), std::string(cached[4]), file});
    if (const auto values = entries.find(name + "-STRINGS"); values != entries.end())
      note_strings({"CACHE", name, "PROPERTY", "STRINGS", std::string(values->second[4])}, result.declared);
  }
  return result;
}

}  // namespace faultline::build_systems
