#include "report/gaps.hpp"

#include <fmt/core.h>

#include "report/entries.hpp"
#include "support/wording.hpp"

namespace faultline::report {
namespace {

std::string how_to_go_on(const hunt::HuntResult& result) {
  const runner::Shortfall& left = result.shortfall;
  if (left.only_repeats()) return "Hunt without --skip-repeats to run them.";
  if (left.stopped_by == runner::StopCause::failure) return "Hunt without --fail-fast to go on from here.";
  if (result.shard && !left.stopped_by) return "Merge the states of all shards, and hunt again.";
  if (!result.complete || left.stopped_by) return "Hunt again to go on from here.";
  return "Deal with the findings that hide them, and hunt again.";
}

Gap gap_of(const FeatureModel& model, const hunt::Finding& finding) {
  const isolation::Symptom& symptom = finding.fault.symptom;
  const std::string where =
      finding.fault.interaction.empty() ? "in any configuration" : "under " + fault_title(model, finding.fault);
  if (symptom.kind == isolation::Symptom::Kind::missing_dependency) {
    return {
        fmt::format("Nothing is tested {}, for lack of a dependency: {}.", where, symptom.signature),
        finding.accepted ? "That is accepted in faultline.toml." : "Install it, or pin the option in faultline.toml."};
  }
  if (finding.tests.empty())
    return {fmt::format("There is no verdict {}: {}.", where, symptom.signature),
            "Check [build] and [test] in faultline.toml."};
  return {fmt::format("{} {} gave no verdict {}: {}.", finding.tests.size() == 1 ? "The test" : "The tests",
                      some_of(finding.tests), where, symptom.signature),
          "See its log, or leave it out with [test] skip in faultline.toml."};
}

void add_source_gaps(const hunt::HuntResult& result, std::vector<Gap>& gaps) {
  if (result.is_scan) gaps.push_back({"A scan runs no tests.", "A hunt does."});
  if (!result.is_scan && !result.has_tests)
    gaps.push_back({"No test was run, only builds.", "Name the tests under [test] in faultline.toml, or skip fewer."});
  if (result.is_scan && result.scan && !result.scan->is_whole())
    gaps.push_back({"Some of the source could not be read or compiled by the scan.", "A hunt builds it."});
  if (result.scan && result.scan->changes && !result.scan->changes->never_compiled.empty()) {
    gaps.push_back({fmt::format("No valid configuration compiles {}.",
                                counted(result.scan->changes->never_compiled.size(), "changed line")),
                    "Check their guards, or add the option to the model."});
  }
  if (result.changes && result.changes->is_blocked)
    gaps.push_back({"Some changed code lies behind a finding.", "Mend that first."});
}

}  // namespace

std::vector<Gap> gaps_of(const FeatureModel& model, const hunt::HuntResult& result) {
  std::vector<Gap> gaps;
  if (result.interactions_tested < result.interactions) {
    gaps.push_back(
        {fmt::format("{} of {} of options were not tested.", result.interactions - result.interactions_tested,
                     counted(result.interactions, interactions_noun(result.strength))),
         how_to_go_on(result)});
  } else if (!result.complete || result.shortfall.stopped_by) {
    gaps.push_back({result.shortfall.tests > 0 ? counted(result.shortfall.tests, "planned test") + " did not run."
                                               : "The hunt did not come to its end.",
                    how_to_go_on(result)});
  }
  for (const hunt::Finding& finding : result.unjudged) gaps.push_back(gap_of(model, finding));
  Strings idle;
  for (const FeatureId feature : result.reach.without_effect) idle.push_back(model[feature].name);
  if (!idle.empty())
    gaps.push_back({fmt::format("No step of the build changes with {}.", some_of(idle)),
                    "Mend that, or list them under [options] ignore."});
  if (result.reach.is_opaque)
    gaps.push_back({"No compile was seen, so it is unknown whether the options reach a compiler.",
                    "Check that the build command uses them."});
  add_source_gaps(result, gaps);
  return gaps;
}

}  // namespace faultline::report
