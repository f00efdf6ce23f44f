#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "evaluation/evaluation_report.hpp"
#include "localization/ranking.hpp"
#include "model/notation.hpp"
#include "support/wording.hpp"

namespace faultline::evaluation {
namespace {

std::string what_was_caught(const Evaluation& evaluation) {
  const auto count = [&](BugOutcome outcome) -> std::size_t {
    return std::ranges::count(evaluation.bugs, outcome, &EvaluatedBug::outcome);
  };
  using enum BugOutcome;
  std::string text = fmt::format("Caught {} of {} with {} in {}\n", count(fails_some) + count(fails_all) + count(hangs),
                                 counted(evaluation.bugs.size() - count(does_not_build), "seeded bug"),
                                 counted(evaluation.tests, "test"), counted(evaluation.products, "configuration"));
  const auto add = [&](std::size_t number, std::string_view what) {
    if (number > 0) text += fmt::format("  {:>4}  {}\n", number, what);
  };
  add(count(fails_some), "failed in some configurations only");
  add(count(fails_all), "failed in every configuration");
  add(count(hangs), "made a test hang");
  add(count(survived), "missed, though a test executes the line");
  add(count(unreached), "missed, since no test executes the line");
  add(count(does_not_build), "more did not compile");
  if (evaluation.unbuilt_products + evaluation.unsound_tests > 0) {
    text +=
        fmt::format("Left out for failing without a seeded bug: {} and {}; 'faultline hunt' says why\n",
                    counted(evaluation.unbuilt_products, "configuration"), counted(evaluation.unsound_tests, "test"));
  }
  return text;
}

std::string how_well_explained(const Assessment& assessment, std::string_view what) {
  const std::vector<std::size_t>& ranks = assessment.ranks;
  if (ranks.empty()) return "";
  return fmt::format(
      "\n{} with {}\n"
      "  located: first in {:.0f}%, among the first five in {:.0f}%, mean rank {:.1f}\n"
      "  audited: {} with a bug inside among {}; {} found, {}\n",
      counted(ranks.size(), "version"), what, 100 * localization::hit_at(ranks, 1),
      100 * localization::hit_at(ranks, 5),
      static_cast<double>(std::reduce(ranks.begin(), ranks.end())) / static_cast<double>(ranks.size()),
      assessment.false_passes, counted(assessment.passes, "passing configuration"), assessment.true_suspects,
      counted(assessment.suspects - assessment.true_suspects, "false alarm"));
}

std::string how_isolated(const FeatureModel& model, const Evaluation& evaluation) {
  std::string text;
  for (const EvaluatedBug& bug : evaluation.bugs) {
    if (!bug.isolation) continue;
    std::vector<std::string> found;
    for (const isolation::Fault& fault : bug.isolation->faults) {
      found.push_back(to_text(model, fault.interaction) + (fault.confirmed ? "" : " (unconfirmed)"));
    }
    text += fmt::format("  isolated: {}:{} to {}, with {}\n", bug.mutant.place.file, bug.mutant.place.line,
                        found.empty() ? "nothing" : fmt::to_string(fmt::join(found, " or ")),
                        counted(bug.isolation->tested, "more configuration"));
  }
  return text;
}

std::string missed_bugs(const Evaluation& evaluation) {
  std::vector<EvaluatedBug> missed;
  std::ranges::copy_if(evaluation.bugs, std::back_inserter(missed), [](const EvaluatedBug& bug) {
    return bug.outcome == BugOutcome::survived || bug.outcome == BugOutcome::unreached;
  });
  std::ranges::sort(missed, {}, [](const EvaluatedBug& bug) { return bug.mutant.place; });
  std::string text = missed.empty() ? "" : "\nNo test notices these changes; some may change nothing\n";
  for (const EvaluatedBug& bug : missed) {
    const auto& [statement, place, mutation] = bug.mutant;
    const std::string change = mutation.kind == "SDL" ? "deleted" : "-> " + mutation.replacement;
    text += fmt::format("  {}:{}: {}  {}{}\n", place.file, place.line, mutation.original, change,
                        bug.outcome == BugOutcome::unreached ? "  (never executed)" : "");
  }
  return text;
}

}  // namespace

std::string evaluation_summary(const FeatureModel& model, const Evaluation& evaluation) {
  if (evaluation.bugs.empty()) return "Stopped before any bug was tried\n";
  return (evaluation.complete ? "" : "Stopped early. ") + what_was_caught(evaluation) +
         how_well_explained(evaluation.single, "one bug") + how_isolated(model, evaluation) +
         how_well_explained(evaluation.several, "two or three bugs") + missed_bugs(evaluation);
}

}  // namespace faultline::evaluation
