#include "build_systems/autoconf/autoconf_output.hpp"

#include <charconv>
#include <set>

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

toolchain::Step own_result_in_automake(toolchain::Step step, const std::string& test,
                                       const std::optional<std::string>& log) {
  static const Pattern result(R"((?m)^(PASS|XFAIL|SKIP|FAIL|XPASS|ERROR): (\S+))");
  static const Pattern ending(R"((?m)^[A-Z]+ \S+ \(exit status: (\d+)\)\n\z)");
  // A TAP script has a result for each case.
  std::set<std::string> results;
  for (const Pattern::Match& match : result.find_all(step.output)) {
    if (match[2] == test) results.emplace(match[1]);
  }
  if (results.empty() || step.verdict == toolchain::Verdict::timed_out) return step;
  if (step.passed() && results == std::set<std::string>{"SKIP"})
    return toolchain::Step::skipped(toolchain::Skip::skipped, step.seconds);
  // Every line of Automake's summary would pass for the error.
  if (log) step.output = *log;
  if (const auto last = ending.find(step.output)) {
    if (step.failed()) std::from_chars((*last)[1].begin(), (*last)[1].end(), step.exit.number);
    step.output.resize(step.output.size() - last->front().size());
  }
  if (results.contains("XPASS")) {
    step.exit = {toolchain::Exit::Kind::unreported};
    step.output.insert(0, "FAIL: it passes, but is expected to fail\n");
  }
  // A test that is expected to fail may print a sanitizer's report.
  if (step.passed() && results.contains("XFAIL")) step.output.clear();
  return step;
}

}  // namespace faultline::build_systems
