#include "project/missing_dependency.hpp"

#include <algorithm>
#include <regex>

#include "project/project_files.hpp"
#include "support/wording.hpp"

namespace faultline {
namespace {

/// The pattern's first group that matched; else empty.
std::string captured(const std::string& text, const std::regex& pattern) {
  std::smatch match;
  if (!std::regex_search(text, match, pattern)) return {};
  const auto group = std::find_if(match.begin() + 1, match.end(), [](const auto& each) { return each.matched; });
  return group == match.end() ? "" : group->str();
}

/// The message of a step that looks for dependencies, with its lines joined.
std::string lacking_in_message(const std::string& message) {
  static const std::regex named(
      R"(Could NOT find (\S+)|configuration file provided by "([^"]+)|Could not find (\S+) using the following names)"
      R"(|Package requirements \((.+?)\) were not met|required packages were not found: - (\S+))");
  static const std::regex worded(
      R"(\bnot (be |been )?(found|installed)|\b(could ?n.t|could not|cannot|can.t|unable to|failed to) (find|locate))"
      R"(|\bplease install)",
      std::regex::icase);
  if (std::string name = captured(message, named); !name.empty()) return name;
  // A flag that was not found is a rule about options.
  return std::regex_search(message, worded) && message.find("FLAGS") == std::string::npos ? std::string(trim(message))
                                                                                          : "";
}

/// CMake indents a message below its heading.
std::string indented_block(std::span<const std::string_view> lines) {
  constexpr std::size_t longest_message = 300;
  std::string message;
  for (const std::string_view line : lines) {
    if ((!line.empty() && !line.starts_with(' ')) || message.size() > longest_message) break;
    if (!line.empty()) (message += trim(line)) += ' ';
  }
  return message.substr(0, longest_message);
}

class OwnFiles {
 public:
  explicit OwnFiles(const Project& project) : project_(project) {}

  /// Also as the start of a name, since x.h.in becomes x.h.
  bool have(const std::string& part) {
    if (!files_) files_ = project_files(project_, project_.folder / ".faultline");
    return std::ranges::any_of(*files_, [wanted = '/' + lower_case(part)](const std::filesystem::path& file) {
      return ('/' + lower_case(file.string())).find(wanted) != std::string::npos;
    });
  }

 private:
  const Project& project_;
  std::optional<std::vector<std::filesystem::path>> files_;
};

/// What the error that starts at the first line misses.
std::string lacking_at(std::span<const std::string_view> lines, OwnFiles& own) {
  static const std::regex header(R"(fatal error: (?:(\S+): No such file or directory|'(\S+)' file not found))");
  static const std::regex crate(R"(no matching package named `([^`]+)|The system library `([^`]+)` required by)"
                                R"(|^error: failed to (?:get|download) `([^`]+))");
  static const std::regex package(R"(: error: package (\S+) does not exist)");
  constexpr std::string_view configure = "configure: error: ";
  constexpr std::size_t longest_line = 600;
  const std::string line(lines[0].substr(0, longest_line));
  if (line.starts_with("CMake Error")) {
    const bool by_search = line.find("(message)") != std::string::npos || line.find("(find_") != std::string::npos;
    if (line.find("following variables") != std::string::npos) return "a library that CMake has set to NOTFOUND";
    return by_search ? lacking_in_message(indented_block(lines.subspan(1))) : "";
  }
  if (line.starts_with("error[E0554]")) return "a nightly compiler";
  if (line.starts_with(configure)) return lacking_in_message(line.substr(configure.size()));
  if (line.find("rror") == std::string::npos && line.find("system library") == std::string::npos) return {};
  if (const std::string name = captured(line, header); !name.empty()) {
    const bool in_angles = lines.size() > 1 && lines[1].find('<' + name + '>') != std::string_view::npos;
    return in_angles && !own.have(name) ? '<' + name + '>' : "";
  }
  if (const std::string name = captured(line, package); name.find('.') != std::string::npos) {
    std::string folder = name + '/';
    std::ranges::replace(folder, '.', '/');
    return own.have(folder) ? "" : name;
  }
  return captured(line, crate);
}

/// After a compiler's error, the library may be one that the build failed to make.
std::string lacking_library(std::span<const std::string_view> lines, OwnFiles& own) {
  static const std::regex library(R"((?:cannot find|unable to find library) -l([\w+.-]+)|library not found: (\S+))");
  static const std::regex compiler(R"(:\d+: (fatal )?error: )");
  std::string name;
  for (const std::string_view whole : lines) {
    const std::string line(whole.substr(0, 600));
    if (line.find("error: ") != std::string::npos && std::regex_search(line, compiler)) return {};
    if (name.empty() && (line.find(" find ") != std::string::npos || line.find("not found") != std::string::npos))
      name = captured(line, library);
  }
  const bool is_own = !name.empty() && (own.have(name + '.') || own.have(name + '/') || own.have("lib" + name));
  return name.empty() || is_own ? "" : "-l" + name;
}

}  // namespace

std::string missing_dependency(std::string_view output, const Project& project) {
  const std::vector<std::string_view> lines = split_lines(output);
  OwnFiles own(project);
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (std::string name = lacking_at(std::span(lines).subspan(at), own); !name.empty()) return name;
  }
  return lacking_library(lines, own);
}

}  // namespace faultline
