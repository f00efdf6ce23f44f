#include "build_systems/autoconf/autoconf_output.hpp"

#include <charconv>

#include "build_systems/absence.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

/// The name of the check, and its answer. Checks in other words, such as "whether to build X", are about options.
const Pattern& configure_check() {
  static const Pattern check(
      R"((?m)^checking for (\S+(?: in -l\S+)?|library containing \S+)\.\.\. (?:\(cached\) )?(.+)$)");
  return check;
}

/// The check that failed on the line before; else empty.
std::string check_failed_before(toolchain::Lines lines, std::size_t at) {
  const auto check = at == 0 ? std::nullopt : configure_check().find(lines[at - 1]);
  return check && (*check)[2] == "no" ? std::string((*check)[1]) : "";
}

}  // namespace

std::optional<toolchain::Diagnostic> read_configure_message(toolchain::Lines lines, std::size_t at) {
  constexpr std::string_view lead = "configure: error: ";
  // Autoconf and Automake stop with these on their own, so they are no rules of the project.
  static const Pattern own_check(
      R"(conditional ".*" was never defined|compiler cannot create executables|^cannot (run|compute|guess) )"
      "|^cannot find (input file|sources|required auxiliary)|^changes in the environment|^invalid (feature|package) "
      "name"
      "|^unrecognized option|fails sanity check|^could not (make|create|setup) |configure failed for ");
  static const Pattern package(R"(Package requirements \((.+?)\) were not met)");
  if (!lines[at].starts_with(lead)) return std::nullopt;
  const std::string message(lines[at].substr(lead.size()));
  if (message.starts_with("in ") && message.ends_with(':'))
    return toolchain::Diagnostic{.kind = toolchain::Diagnostic::Kind::summary};
  toolchain::Diagnostic error{.message = message, .signature = toolchain::normalised(lines[at])};
  if (own_check.occurs_in(message)) return error;

  const std::string check = check_failed_before(lines, at);
  const std::string name(package.capture(message));
  if (name.empty() && check.empty() && !tells_of_absence(message)) {
    error.kind = toolchain::Diagnostic::Kind::rejection;
    return error;
  }
  toolchain::Diagnostic lacking = toolchain::missing_dependency(name.empty() ? std::string(trim(message)) : name);
  lacking.message = error.signature;
  lacking.failed_check = name.empty() ? check : "";
  return lacking;
}

Strings passed_configure_checks(std::string_view output) {
  Strings passed;
  for (const Pattern::Match& check : configure_check().find_all(output)) {
    if (check[2] != "no") passed.emplace_back(check[1]);
  }
  return passed;
}

toolchain::Step own_result_in_automake(toolchain::Step step, const std::string& test) {
  // A TAP script has a line for each case, and is skipped only if none of them passed.
  static const Pattern passed_case("(?m)^(PASS|XFAIL): ");
  static const Pattern status(R"(^\(exit status: (\d+)\))");
  if (step.passed() && step.output.find("SKIP: " + test) != std::string::npos && !passed_case.occurs_in(step.output))
    return toolchain::Step::skipped(toolchain::Skip::skipped, step.seconds);
  // The test's own output follows Automake's summary, whose every line would pass for the error.
  constexpr std::string_view underline = "===\n\n";
  const std::size_t start = step.output.find(underline, step.output.find(".. contents::"));
  const std::size_t end =
      std::min(step.output.find("FAIL " + test + " (", start), step.output.find("ERROR " + test + " (", start));
  if (step.failed() && end != std::string::npos) {
    const std::string_view number =
        status.capture(std::string_view(step.output).substr(step.output.find(" (", end) + 1));
    std::from_chars(number.begin(), number.end(), step.exit.number);
    step.output = step.output.substr(start + underline.size(), end - start - underline.size());
  }
  return step;
}

}  // namespace faultline::build_systems
