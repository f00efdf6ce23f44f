#include "build_systems/cargo/cargo_messages.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "build_systems/absence.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"
#include "toolchain/compiler_messages.hpp"

namespace faultline::build_systems {

namespace {

/// What a build script says that it cannot find, in the indented lines below Cargo's heading; else empty.
std::string lacking_in_build_script(toolchain::Lines below) {
  static const Pattern named(R"(Package (\S+) was not found in the pkg-config|(?:No p|P)ackage '([^']+)'.* found)"
                             R"(|The system library `([^`]+)` required by)");
  std::string worded;
  for (const std::string_view line : below) {
    if (line.starts_with("error")) break;
    if (const std::string_view name = named.capture(line); !name.empty()) return std::string(name);
    if (worded.empty() && !trim(line).starts_with("cargo:") && tells_of_absence(line)) worded = trim(line);
  }
  return worded;
}

}  // namespace

toolchain::Diagnostic rustc_error(FileLine place, const std::string& code, const std::string& message,
                                  std::string_view source) {
  if (code == "E0554") return toolchain::missing_dependency("a nightly compiler");
  const bool rejects = source.find("compile_error!") != std::string_view::npos;
  const std::string lead = rejects ? "error: compile_error!" : code.empty() ? "error:" : "error[" + code + "]:";
  const std::string signature =
      toolchain::normalised(fmt::format("{}:{}: {} {}", place.file, place.line, lead, message));
  return {.kind = rejects ? toolchain::Diagnostic::Kind::rejection : toolchain::Diagnostic::Kind::error,
          .place = std::move(place),
          .message = lead + ' ' + message,
          .signature = signature};
}

std::optional<toolchain::Diagnostic> read_cargo_message(toolchain::Lines lines, std::size_t at) {
  static const Pattern lacking(R"(no matching package named `([^`]+)|The system library `([^`]+)` required by)"
                               R"(|^error: failed to (?:get|download) `([^`]+))");
  static const Pattern native("^error: could not find native static library `([^`]+)");
  static const Pattern summary("^error: (could not compile|aborting due|linking with|test failed)");
  static const Pattern error(R"(^error(?:\[(E\d+)\])?: (.*))");
  const std::string_view line = lines[at];
  if (line.find("(signal: 9, SIGKILL") != std::string_view::npos)
    return toolchain::Diagnostic{.kind = toolchain::Diagnostic::Kind::exhaustion, .message = std::string(trim(line))};
  if (const std::string_view name = lacking.capture(line); !name.empty())
    return toolchain::missing_dependency(std::string(name));
  if (line.starts_with("error: failed to run custom build command")) {
    const std::string name = lacking_in_build_script(lines.subspan(at + 1));
    if (!name.empty()) return toolchain::missing_dependency(name);
  }
  if (const std::string name(native.capture(line)); !name.empty())
    return toolchain::Diagnostic{
        .kind = toolchain::Diagnostic::Kind::missing_library, .symbol = name, .signature = "cannot find -l" + name};
  if (summary.occurs_in(line)) return toolchain::Diagnostic{.kind = toolchain::Diagnostic::Kind::summary};
  const auto found = error.find(line);
  // rustc gives the place on the next line, then an empty margin, and then the source.
  const auto below = [&](std::size_t count) { return at + count < lines.size() ? trim(lines[at + count]) : ""; };
  if (!found || (!below(1).starts_with("--> ") && (*found)[1].empty())) return std::nullopt;
  const FileLine place = below(1).starts_with("--> ") ? toolchain::place_in(below(1).substr(4)) : FileLine();
  return rustc_error(place, std::string((*found)[1]), std::string((*found)[2]), below(3));
}

}  // namespace faultline::build_systems
