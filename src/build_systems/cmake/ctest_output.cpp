#include "build_systems/cmake/ctest_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <span>

#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

using CtestLines = std::span<const std::string_view>;

/// What follows the dots in "1/2 Test #7: NAME ....***Failed  0.01 sec". Empty for any other line.
std::string_view ctest_status(std::string_view line, const std::string& name) {
  const std::size_t colon = line.find(": ");
  if (colon == std::string_view::npos || line.find(" Test ") > colon || line.find('#') > colon) return {};
  line.remove_prefix(colon + 2);
  if (!line.starts_with(name + " .")) return {};
  return trim(line.substr(std::min(line.find_first_not_of('.', name.size() + 1), line.size())));
}

/// What a test printed, from the lines that start with its result.
std::string output_in_frame(CtestLines lines, const CtestOrder& order) {
  // CTest breaks the result's line after each PASS_REGULAR_EXPRESSION.
  const auto result_end = std::ranges::find_if(lines, [](std::string_view line) { return line.ends_with(" sec"); });
  const auto summary = std::find_if(lines.rbegin(), lines.rend(), [](std::string_view line) {
    return line.find("% tests passed") != std::string_view::npos;
  });
  const auto end = summary == lines.rend() ? lines.end() : summary.base() - 1;
  std::string own;
  for (auto line = result_end < end ? result_end + 1 : end; line < end; ++line) {
    const std::size_t colon = line->find(": ");
    const bool starts_another = trim(*line).starts_with("Start ") && colon != std::string_view::npos &&
                                order.contains(std::string(line->substr(colon + 2)));
    if (starts_another) break;
    (own += *line) += '\n';
  }
  return own;
}

toolchain::Exit exit_in_ctest(std::string_view status) {
  if (status.starts_with("***Timeout")) return {toolchain::Exit::Kind::timed_out};
  for (const auto& [words, signal] : {std::pair{"***Exception: SegFault", SIGSEGV},
                                      {"***Exception: Numerical", SIGFPE},
                                      {"***Exception: Illegal", SIGILL},
                                      {"Subprocess aborted", SIGABRT},
                                      {"Subprocess killed", SIGKILL},
                                      {"Subprocess terminated", SIGTERM},
                                      {"Bus error", SIGBUS}}) {
    if (status.starts_with(words)) return toolchain::Exit::by_signal(signal);
  }
  return {toolchain::Exit::Kind::unreported};
}

/// For a test that CTest could not start. It gives the reason before the result.
toolchain::Step not_run_by_ctest(CtestLines before, double seconds, bool all_built) {
  const auto reason = std::find_if(before.rbegin(), before.rend(), [](std::string_view line) {
    return line.starts_with("Unable to find ") || line.starts_with("Failed ");
  });
  const std::string text(reason == before.rend() ? "" : *reason);
  if (text.starts_with("Failed test dependencies"))
    return toolchain::Step::skipped(toolchain::Skip::fixture_failed, seconds);
  if (text.starts_with("Unable to find executable") && !all_built)
    return toolchain::Step::skipped(toolchain::Skip::not_built, seconds);
  return toolchain::Step::failure(text + '\n', seconds);
}

}  // namespace

toolchain::Step own_result_in_ctest(const toolchain::Step& whole, const std::string& name, const CtestOrder& order,
                                    bool all_built) {
  const std::vector<std::string_view> all = split_lines(whole.output);
  const CtestLines lines(all);
  std::optional<toolchain::Step> own;
  for (std::size_t at = 0; at < lines.size() && !(own && own->failed()); ++at) {
    const std::string_view status = ctest_status(lines[at], name);
    if (status.starts_with("Passed")) {
      own = toolchain::Step{.seconds = whole.seconds, .output = output_in_frame(lines.subspan(at), order)};
    } else if (status.starts_with("***Skipped") || status.starts_with("***Not Run (Disabled)")) {
      own = own.value_or(toolchain::Step::skipped(toolchain::Skip::skipped, whole.seconds));
    } else if (status.starts_with("***Not Run")) {
      own = not_run_by_ctest(lines.first(at), whole.seconds, all_built);
    } else if (status.find("***") != std::string_view::npos) {
      own = toolchain::Step{toolchain::Verdict::failed, exit_in_ctest(status), whole.seconds,
                            output_in_frame(lines.subspan(at), order)};
      if (status.starts_with("***Timeout")) own->output.insert(0, "FAIL: timed out in CTest\n");
      if (status.starts_with("***Failed  Required")) own->output += "the output lacks its PASS_REGULAR_EXPRESSION\n";
    }
  }
  return own.value_or(whole);
}

std::string output_in_ctest_log(std::string_view log, const std::string& name) {
  constexpr std::string_view opening = "\nOutput:\n";
  const std::string heading = " Test: " + name + "\nCommand: ";
  std::string output;
  for (std::size_t at = log.find(heading); at != std::string_view::npos; at = log.find(heading, at)) {
    const std::size_t rule = log.find(opening, at);
    const std::size_t start = rule == std::string_view::npos ? rule : log.find('\n', rule + opening.size());
    if (start == std::string_view::npos) break;
    at = log.find("<end of output>\nTest time = ", start);
    output += log.substr(start + 1, at - start - 1);
  }
  return output;
}

Strings parse_googletest_list(std::string_view text) {
  Strings cases;
  std::string suite;
  for (const std::string_view line : split_lines(text)) {
    const std::string name(trim(line.substr(0, line.find("  #"))));
    if (!line.starts_with("  ")) {
      suite = name.ends_with('.') ? name : "";
    } else if (!suite.empty() && fmt::format("/{}/{}", suite, name).find("/DISABLED_") == std::string::npos) {
      cases.push_back(suite + name);
    }
  }
  return cases;
}

}  // namespace faultline::build_systems
