#include "hunt/locate/coverage_requests.hpp"

#include <algorithm>

#include "isolation/candidates.hpp"
#include "runner/observation.hpp"

namespace faultline::hunt {
namespace {

using Runs = std::vector<const store::Run*>;

std::size_t distance(const store::Run& a, const store::Run& b) {
  return isolation::differing(a.configuration, b.configuration, Bits(a.configuration.size(), true)).count();
}

/// Adds to `chosen`, up to `count` in all, each time the run that is least like those in it.
void add_unlike(Runs& chosen, const Runs& offered, std::size_t count) {
  const auto nearest = [&](const store::Run* run) {
    std::size_t least = run->configuration.size() + 1;
    for (const store::Run* other : chosen) least = std::min(least, distance(*run, *other));
    return least;
  };
  while (chosen.size() < count && !offered.empty()) {
    const store::Run* next = std::ranges::max(offered, {}, nearest);
    if (nearest(next) == 0) return;
    chosen.push_back(next);
  }
}

Runs runs_to_measure(const runner::RunHistory& history, const Finding& finding, std::size_t most) {
  Runs failing;
  for (const std::size_t at : finding.fault.observations) failing.push_back(&history.runs()[at]);
  Runs chosen{*std::ranges::find(failing, finding.example, &store::Run::configuration)};
  add_unlike(chosen, failing, most / 2);

  Runs passing;
  for (std::size_t at = 0; at < history.runs().size(); ++at) {
    const isolation::Observation& seen = history.observations()[at];
    const bool looked =
        history.runs()[at].listing && (!seen.checked.tests || seen.checked.tests->contains(finding.fault.symptom.test));
    const auto is_failure = [](const isolation::Symptom& symptom) {
      return symptom.judged && symptom != runner::no_test_ran;
    };
    if (looked && std::ranges::none_of(seen.symptoms, is_failure)) passing.push_back(&history.runs()[at]);
  }
  const std::size_t enough = chosen.size() + (most + 1) / 2;
  const Interaction& interaction = finding.fault.interaction;
  for (const Literal lacking : interaction) {
    Runs near = passing;
    std::erase_if(near, [&](const store::Run* run) {
      return std::ranges::any_of(
          interaction, [&](Literal literal) { return run->configuration.has(literal) == (literal == lacking); });
    });
    if (!near.empty())
      chosen.push_back(
          std::ranges::min(near, {}, [&](const store::Run* run) { return distance(*run, *chosen.front()); }));
  }
  add_unlike(chosen, passing, enough);
  return chosen;
}

}  // namespace

std::vector<runner::CoverageRequest> choose_coverage_requests(const runner::RunHistory& history,
                                                              std::span<const Finding> faults, std::size_t most) {
  std::vector<runner::CoverageRequest> requests;
  for (const Finding& finding : faults) {
    if (finding.tests.empty()) continue;
    Runs runs = runs_to_measure(history, finding, most);
    // A fault within an earlier one is compared with that one's products, where products are dear.
    const auto is_around = [&](const Finding& other) {
      return !other.tests.empty() && std::ranges::includes(finding.fault.interaction, other.fault.interaction);
    };
    if (most < most_products_per_fault && std::any_of(faults.data(), &finding, is_around)) runs.resize(1);
    for (const store::Run* run : runs) {
      auto request = std::ranges::find(requests, run->configuration,
                                       [](const runner::CoverageRequest& each) { return each.run->configuration; });
      if (request == requests.end()) request = requests.insert(request, {run});
      for (const std::string& test : finding.tests) {
        if (!run->configuration.contains(finding.fault.interaction) && std::ranges::count(run->listed, test) == 0)
          request->unlisted.insert(test);
      }
    }
  }
  return requests;
}

}  // namespace faultline::hunt
