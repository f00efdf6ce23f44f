#include "hunt/witnesses.hpp"

#include <algorithm>

#include "hunt/symptoms.hpp"
#include "isolation/candidates.hpp"

namespace faultline {
namespace {

using Runs = std::vector<const Run*>;

constexpr std::size_t failing_per_fault = 3;
constexpr std::size_t passing_per_fault = 4;

std::size_t distance(const Run& a, const Run& b) {
  return isolation::differing(a.configuration, b.configuration, Bits(a.configuration.size(), true)).count();
}

/// Adds to `chosen`, up to `count` in all, each time the run that is least like those in it.
void add_unlike(Runs& chosen, const Runs& offered, std::size_t count) {
  const auto nearest = [&](const Run* run) {
    std::size_t least = run->configuration.size() + 1;
    for (const Run* other : chosen) least = std::min(least, distance(*run, *other));
    return least;
  };
  while (chosen.size() < count && !offered.empty()) {
    const Run* next = std::ranges::max(offered, {}, nearest);
    if (nearest(next) == 0) return;
    chosen.push_back(next);
  }
}

Runs witnesses_of(const Campaign& campaign, const Finding& finding) {
  Runs failing;
  for (const std::size_t at : finding.fault.observations) failing.push_back(&campaign.runs()[at]);
  Runs chosen{*std::ranges::find(failing, finding.example, &Run::configuration)};
  add_unlike(chosen, failing, failing_per_fault);

  Runs passing;
  for (std::size_t at = 0; at < campaign.runs().size(); ++at) {
    const isolation::Observation& seen = campaign.observations()[at];
    const bool looked =
        campaign.runs()[at].listing && (!seen.tests || seen.tests->contains(finding.fault.symptom.test));
    const auto is_failure = [](const isolation::Symptom& symptom) { return symptom.judged && symptom != no_test_ran; };
    if (looked && std::ranges::none_of(seen.symptoms, is_failure)) passing.push_back(&campaign.runs()[at]);
  }
  const std::size_t enough = chosen.size() + passing_per_fault;
  const Interaction& interaction = finding.fault.interaction;
  for (const Literal lacking : interaction) {
    Runs near = passing;
    std::erase_if(near, [&](const Run* run) {
      return std::ranges::any_of(
          interaction, [&](Literal literal) { return run->configuration.has(literal) == (literal == lacking); });
    });
    if (!near.empty())
      chosen.push_back(std::ranges::min(near, {}, [&](const Run* run) { return distance(*run, *chosen.front()); }));
  }
  add_unlike(chosen, passing, enough);
  return chosen;
}

}  // namespace

std::vector<Witness> choose_witnesses(const Campaign& campaign, std::span<const Finding> faults) {
  std::vector<Witness> witnesses;
  for (const Finding& finding : faults) {
    if (finding.tests.empty()) continue;
    for (const Run* run : witnesses_of(campaign, finding)) {
      auto witness =
          std::ranges::find(witnesses, run->configuration, [](const Witness& each) { return each.run->configuration; });
      if (witness == witnesses.end()) witness = witnesses.insert(witness, {run});
      for (const std::string& test : finding.tests) {
        if (!run->configuration.contains(finding.fault.interaction) && std::ranges::count(run->listed, test) == 0)
          witness->borrowed.insert(test);
      }
    }
  }
  return witnesses;
}

}  // namespace faultline
