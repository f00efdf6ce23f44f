// Many projects skip a test wherever its option is off. To isolate each such condition would cost more builds than the
// faults do, so the condition is read from the runs that there are: the fewest literals that the skipping products
// share and that every product with a verdict lacks. It is therefore never called confirmed.

#include "hunt/findings/skips.hpp"

#include <algorithm>

#include "isolation/candidates.hpp"

namespace faultline::hunt {
namespace {

/// Positions in the history.
struct Sightings {
  std::vector<std::size_t> skipped;
  std::vector<std::size_t> judged;

  auto operator<=>(const Sightings&) const = default;
};

Interaction smallest_condition(const isolation::Candidates& candidates) {
  constexpr std::size_t usual_size = 3;
  std::optional<Interaction> found;
  for (std::size_t size = 0; size <= usual_size && !found; ++size) {
    candidates.for_each_minimal(size, [&](const Interaction& candidate) {
      found = candidate;
      return false;
    });
  }
  return found ? *found : candidates.pruned(candidates.common_literals());
}

/// Conditions that together hold in all skipping runs, each with those runs.
std::map<Interaction, std::vector<std::size_t>> conditions_of(const Sightings& sightings, const FeatureModel& model,
                                                              std::span<const store::Run> runs) {
  Bits concrete(model.size());
  for (std::size_t index = 0; index < model.size(); ++index) concrete.set(index, !model[feature_at(index)].abstract);
  std::map<Interaction, std::vector<std::size_t>> conditions;
  for (std::vector<std::size_t> left = sightings.skipped; !left.empty();) {
    const Configuration& first = runs[left.front()].configuration;
    std::vector<const Configuration*> judged;
    for (const std::size_t at : sightings.judged) {
      if (isolation::differing(first, runs[at].configuration, concrete).any())
        judged.push_back(&runs[at].configuration);
    }
    Bits common = concrete;
    for (const std::size_t at : left) {
      const Bits fewer = common - isolation::differing(first, runs[at].configuration, common);
      if (std::ranges::all_of(
              judged, [&](const Configuration* other) { return isolation::differing(first, *other, fewer).any(); }))
        common = fewer;
    }
    const Interaction condition = smallest_condition({first, common, judged});
    const auto holds = [&](std::size_t at) { return runs[at].configuration.contains(condition); };
    std::ranges::copy_if(left, std::back_inserter(conditions[condition]), holds);
    std::erase_if(left, holds);
  }
  return conditions;
}

}  // namespace

void add_skipped_tests(const FeatureModel& model, const runner::RunHistory& history, HuntResult& result) {
  const std::span<const store::Run> runs = history.runs();
  std::map<std::string, Sightings> by_test;
  for (std::size_t at = 0; at < runs.size(); ++at) {
    for (const store::TestResult& test : runs[at].results) {
      if (test.step.verdict == toolchain::Verdict::unjudged) by_test[test.name].skipped.push_back(at);
    }
  }
  for (std::size_t at = 0; at < runs.size() && !by_test.empty(); ++at) {
    for (const store::TestResult& test : runs[at].results) {
      if (test.step.verdict != toolchain::Verdict::unjudged && by_test.contains(test.name))
        by_test[test.name].judged.push_back(at);
    }
  }

  std::map<Sightings, std::map<Interaction, std::vector<std::size_t>>> known;
  std::map<std::pair<Interaction, toolchain::Skip>, Finding> findings;
  for (const auto& [test, sightings] : by_test) {
    if (!known.contains(sightings)) known[sightings] = conditions_of(sightings, model, runs);
    for (const auto& [condition, shown_by] : known[sightings]) {
      const store::Run& example = runs[shown_by.front()];
      const toolchain::Step& step = example.result_of(test)->step;
      const isolation::Fault fault{
          .interaction = condition,
          .symptom = {toolchain::ending_of(step), test, false, isolation::Symptom::Kind::not_judged},
          .observations = shown_by};
      const Finding first{.fault = fault,
                          .phase = Phase::test,
                          .example = example.configuration,
                          .run = example.id,
                          .failing_configurations = shown_by.size()};
      findings.try_emplace({condition, step.skip}, first).first->second.tests.push_back(test);
    }
  }
  for (auto& [key, finding] : findings) {
    finding.number = result.faults.size() + result.missing_constraints.size() + result.unjudged.size() + 1;
    finding.cause = finding.number;
    result.unjudged.push_back(std::move(finding));
  }
}

}  // namespace faultline::hunt
