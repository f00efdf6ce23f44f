#include "toolchain/step.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <set>

namespace faultline::toolchain {
namespace {

/// A header that is missing stops only the file that includes it. Whatever else is missing stops the whole step, or
/// makes names unknown in every file.
bool may_follow_from(const Diagnostic& error, const Diagnostic& dependency) {
  const bool is_header = dependency.symbol.starts_with('<');
  return !is_header || error.is_from_linker() || error.place.line == 0 || error.place.file == dependency.place.file;
}

}  // namespace

Step Step::failure(std::string output, double seconds) {
  return {Verdict::failed, {Exit::Kind::unreported}, seconds, std::move(output)};
}

Step Step::skipped(Skip why, double seconds) { return {.verdict = Verdict::unjudged, .seconds = seconds, .skip = why}; }

const Diagnostic* Step::find(Diagnostic::Kind kind) const {
  const auto found = std::ranges::find(diagnostics, kind, &Diagnostic::kind);
  return found == diagnostics.end() ? nullptr : &*found;
}

std::vector<const Diagnostic*> failures_of(const Step& step) {
  std::vector<const Diagnostic*> failures;
  std::set<std::string_view> seen;
  const auto take = [&](const std::function<bool(const Diagnostic&)>& counts) {
    for (const Diagnostic& each : step.diagnostics) {
      if (counts(each) && seen.insert(each.signature).second) failures.push_back(&each);
    }
  };
  take([](const Diagnostic& each) { return each.kind == Diagnostic::Kind::missing_dependency; });
  if (failures.empty()) take(&Diagnostic::is_refusal);
  if (step.find(Diagnostic::Kind::missing_dependency) == nullptr && !failures.empty()) return failures;

  const bool refused = std::ranges::any_of(step.diagnostics, &Diagnostic::is_refusal);
  take([&](const Diagnostic& each) {
    return each.is_error() && !refused && std::ranges::none_of(step.diagnostics, [&](const Diagnostic& cause) {
             return cause.kind == Diagnostic::Kind::missing_dependency && may_follow_from(each, cause);
           });
  });
  for (const Diagnostic::Kind last_resort : {Diagnostic::Kind::driver_error, Diagnostic::Kind::complaint}) {
    if (failures.empty() && step.find(last_resort) != nullptr) failures.push_back(step.find(last_resort));
  }
  return failures;
}

std::string signature_of(const Step& step) {
  const std::vector<const Diagnostic*> failures = failures_of(step);
  return failures.empty() ? "" : failures.front()->signature;
}

std::string missing_command(const Step& step) {
  const Diagnostic* line = step.find(Diagnostic::Kind::missing_command);
  return line != nullptr && (step.exit.has_status(126) || step.exit.has_status(127)) ? line->message : "";
}

std::string ending_of(const Step& step) {
  constexpr std::array skips{"", "exit status 125", "skipped", "absent", "not built", "its fixture failed"};
  if (step.skip == Skip::missing_dependency) return signature_of(step);
  return step.skip == Skip::none ? name_of(step.exit) : skips.at(static_cast<std::size_t>(step.skip));
}

}  // namespace faultline::toolchain
