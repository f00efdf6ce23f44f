#include "report/verdict.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/wording.hpp"

namespace faultline::report {
namespace {

bool lacks_a_dependency(const hunt::Finding& finding) {
  return finding.fault.symptom.kind == isolation::Symptom::Kind::missing_dependency && !finding.accepted;
}

/// The changes may need no build, or lie where a finding keeps every build from passing.
bool needs_no_passing_run(const hunt::HuntResult& result) {
  const auto is_everywhere = [](const hunt::Finding& finding) { return finding.fault.interaction.empty(); };
  return result.changes && result.changes->is_narrow &&
         (result.configurations == 0 || result.changes->needs_no_build ||
          (result.changes->is_blocked && std::ranges::none_of(result.faults, is_everywhere)));
}

std::size_t lines_never_compiled(const hunt::HuntResult& result) {
  return result.scan && result.scan->changes ? result.scan->changes->never_compiled.size() : 0;
}

/// Empty if nothing keeps the hunt from a decision.
std::string_view obstacle_to_deciding(const hunt::HuntResult& result) {
  const runner::Shortfall& left = result.shortfall;
  if (left.stopped_by == runner::StopCause::interrupt) return "it was interrupted";
  if (std::ranges::any_of(result.unjudged, lacks_a_dependency)) return "a dependency is missing";
  if (result.reach.nothing_arrived)
    return "all configurations were built alike, so the options never reached a compiler";
  // Another shard may have the configurations that build.
  if (result.shard && !left.stopped_by) return {};
  if (result.complete && needs_no_passing_run(result)) return {};
  if (!result.built_any) return "nothing was built";
  if (result.is_scan && !left.stopped_by &&
      (!result.scan || (!result.scan->by_checks && result.scan->units == result.scan->unread.size())))
    return "the source of this build could not be read, so use `faultline hunt`";
  if (!result.judged_any_whole) return "no configuration was judged whole";
  if (!result.complete && !left.only_repeats() && left.stopped_by != runner::StopCause::budget)
    return "the hunt did not come to its end";
  return {};
}

}  // namespace

HuntVerdict verdict_of(const hunt::HuntResult& result) {
  if (std::ranges::any_of(result.faults, &hunt::Finding::fails_the_job)) return HuntVerdict::failed;
  if (!obstacle_to_deciding(result).empty()) return HuntVerdict::undecided;
  const bool is_whole = result.complete && !result.shortfall.stopped_by && result.unjudged.empty() &&
                        result.reach.without_effect.empty() &&
                        (!result.is_scan || !result.scan || result.scan->is_whole()) &&
                        lines_never_compiled(result) == 0 && !(result.changes && result.changes->is_blocked);
  return is_whole ? HuntVerdict::passed : HuntVerdict::incomplete;
}

const char* verdict_word(HuntVerdict verdict) {
  constexpr std::array words{"passed", "incomplete", "failed", "undecided"};
  return words.at(static_cast<std::size_t>(verdict));
}

std::string verdict_summary(const hunt::HuntResult& result) {
  const HuntVerdict verdict = verdict_of(result);
  if (verdict == HuntVerdict::undecided)
    return fmt::format("The verdict is undecided: {}.\n", obstacle_to_deciding(result));
  if (verdict != HuntVerdict::incomplete) return {};
  std::set<std::string> skipped;
  std::size_t other = 0;
  for (const hunt::Finding& finding : result.unjudged) {
    skipped.insert(finding.tests.begin(), finding.tests.end());
    other += finding.tests.empty() ? finding.failing_configurations : 0;
  }
  std::vector<std::string> reasons;
  if (!result.complete || result.shortfall.stopped_by) reasons.emplace_back("work is left");
  if (result.is_scan && result.scan && !result.scan->is_whole())
    reasons.emplace_back("some of the source is left to a hunt");
  if (const std::size_t lines = lines_never_compiled(result); lines > 0)
    reasons.push_back("no configuration compiles " + counted(lines, "changed line"));
  if (result.changes && result.changes->is_blocked) reasons.emplace_back("some changed code lies behind a finding");
  if (!skipped.empty()) reasons.push_back(counted(skipped.size(), "test") + " gave no verdict somewhere");
  if (other > 0) reasons.push_back(counted(other, "configuration") + " could not be judged");
  if (const std::size_t idle = result.reach.without_effect.size(); idle > 0)
    reasons.push_back(counted(idle, "option") + " had no effect");
  return fmt::format("The verdict is incomplete: {}.\n", some_of(reasons, "; ", reasons.size()));
}

}  // namespace faultline::report
