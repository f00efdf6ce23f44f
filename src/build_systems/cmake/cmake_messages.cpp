#include "build_systems/cmake/cmake_messages.hpp"

#include <algorithm>

#include "build_systems/absence.hpp"
#include "support/pattern.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"
#include "toolchain/compiler_messages.hpp"

namespace faultline::build_systems {
namespace {

/// CMake indents a message below its heading, wraps it, and sets names apart by empty lines.
std::string indented_message(toolchain::Lines lines, bool first_sentence) {
  constexpr std::size_t longest_message = 300;
  std::string message;
  for (const std::string_view line : lines) {
    const bool is_over = (!line.empty() && !line.starts_with(' ')) || (first_sentence && message.ends_with('.'));
    if (is_over || message.size() > longest_message) break;
    if (!trim(line).empty()) (message += ' ') += trim(line);
  }
  return std::string(trim(message.substr(0, longest_message)));
}

/// The package that the error misses, or the project's own words for that; else empty.
std::string lacking_in_cmake(std::string_view heading, const std::string& message) {
  static const Pattern named(
      R"(Could NOT find (\S+)|configuration file provided by "([^"]+)|Could not find (\S+) using the following names)"
      R"(|required packages were not found: - (\S+))");
  static const Pattern search(R"((?i)\(message\)|\(find_)");
  static const Pattern download(R"(Build step for (\S+) failed)");
  if (heading.find("following variables") != std::string_view::npos) return "a library that CMake has set to NOTFOUND";
  if (heading.find("/FetchContent.cmake:") != std::string_view::npos) return std::string(download.capture(message));
  if (!search.occurs_in(heading)) return {};
  if (const std::string_view name = named.capture(message); !name.empty()) return std::string(name);
  return tells_of_absence(message) ? message : "";
}

}  // namespace

std::optional<toolchain::Diagnostic> read_cmake_message(toolchain::Lines lines, std::size_t at) {
  static const Pattern heading(R"(^CMake Error(?: at (.*?)(?: \((\w+)\))?:?$| in |:| at ))");
  static const Pattern summary(
      R"(^ninja: build stopped|^FAILED: |^\[[\d/ %]+\] |^-- Configuring incomplete|^See also )");
  const std::string_view line = lines[at];
  if (summary.occurs_in(line)) return toolchain::Diagnostic{.kind = toolchain::Diagnostic::Kind::summary};
  const auto found = heading.find(line);
  if (!found) return std::nullopt;
  const toolchain::Lines below = lines.subspan(at + 1);
  if (const std::string name = lacking_in_cmake(line, indented_message(below, false)); !name.empty())
    return toolchain::missing_dependency(name);
  const std::string message = line.ends_with(':') ? indented_message(below, true) : "";
  return toolchain::Diagnostic{.kind = lower_case((*found)[2]) == "message" ? toolchain::Diagnostic::Kind::rejection
                                                                            : toolchain::Diagnostic::Kind::error,
                               .place = toolchain::place_in((*found)[1]),
                               .message = message,
                               .signature = toolchain::normalised(std::string(line) + ' ' + message)};
}

bool cmake_makes_library(const std::filesystem::path& file, const std::string& name) {
  static const Pattern target(R"((?i)\b(?:add_library\s*\(|OUTPUT_NAME)\s*"?([\w.+-]+))");
  if (file.filename() != "CMakeLists.txt" && file.extension() != ".cmake") return false;
  const std::string text = read_bytes(file);
  return std::ranges::any_of(target.find_all(text), [&](const Pattern::Match& match) { return match[1] == name; });
}

}  // namespace faultline::build_systems
