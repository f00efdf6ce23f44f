#include "cli/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include "report/printable.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

std::string_view variable_or_empty(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) == 1 && variable_or_empty("TERM") != "dumb"; }

std::string tinted(std::FILE* stream, Tint tint, std::string_view text) {
  if (!is_terminal(stream) || !variable_or_empty("NO_COLOR").empty()) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(tint), text);
}

void print_summary(std::string_view summary) {
  const std::string text = report::printable(summary);
  const std::vector<std::string_view> lines = split_lines(text);
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const bool heads_details = !lines[at].starts_with(' ') && at + 1 < lines.size() && lines[at + 1].starts_with(' ');
    const Tint tint = lines[at].starts_with("Fault") ? Tint::red : Tint::yellow;
    fmt::print("{}\n", heads_details ? tinted(stdout, tint, lines[at]) : std::string(lines[at]));
  }
}

}  // namespace faultline::cli
