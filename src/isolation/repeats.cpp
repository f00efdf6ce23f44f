// One wrong verdict can make up a second fault or bend the first, but repeating every run would double the cost. So
// only the few verdicts that contradict each other are repeated. Once a product has disagreed with itself, all the
// verdicts that an answer rests on are repeated too.
#include "isolation/repeats.hpp"

#include <algorithm>
#include "model/distinct.hpp"

namespace faultline::isolation {
namespace {

/// Drops trials, from the front, for as long as the rest still satisfy `suffices`.
template <typename Predicate>
Trials fewest(Trials trials, Predicate suffices) {
  for (std::size_t at = 0; at < trials.size() && trials.size() > 1;) {
    Trials without = trials;
    without.erase(without.begin() + static_cast<std::ptrdiff_t>(at));
    if (suffices(without)) {
      trials = std::move(without);
    } else {
      ++at;
    }
  }
  return trials;
}

}  // namespace

RepeatPolicy::RepeatPolicy(const SearchState& state, const IsolationOptions& options)
    : state_(state),
      noisy_(options.repeats > 1 || !state.verdicts.flaky.empty()),
      needed_lead_(std::max<std::size_t>(options.repeats,
                                         state.verdicts.flaky.empty() ? 2 : 3 + state.verdicts.flaky.size() / 4)) {}

bool RepeatPolicy::is_unsure(const Trial& trial) const {
  return trial.lead < needed_lead_ && trial.runs < 5 * needed_lead_;
}

Trials RepeatPolicy::unsure_among(Trials trials) const {
  std::erase_if(trials, [this](const Trial* trial) { return !is_unsure(*trial); });
  sort_distinct(trials);
  return trials;
}

Trials RepeatPolicy::surest_last(Trials trials) const {
  std::ranges::stable_sort(trials, {}, [this](const Trial* trial) { return std::min(trial->lead, needed_lead_); });
  return trials;
}

/// A smallest set of verdicts that no one interaction explains, made of sure ones where possible.
Trials RepeatPolicy::conflict(const Trials& failing, const Trials& clear) const {
  Trials core =
      fewest(surest_last(failing), [&](const Trials& rest) { return find_contradiction(rest, clear) != nullptr; });
  Trials surest_first = surest_last(clear);
  std::ranges::reverse(surest_first);
  if (const Trial* passing = find_contradiction(core, surest_first)) core.push_back(passing);
  return core;
}

Trials RepeatPolicy::contradictions() const {
  Trials doubted;
  for (const Trial& trial : state_.verdicts.trials) {
    if (trial.tied) doubted.push_back(&trial);
  }
  // One sure contradiction is enough to believe that a symptom has several faults.
  std::set<std::size_t> symptoms;
  for (const Suspect& suspect : state_.suspects) {
    if (!suspect.shares_symptom || !symptoms.insert(suspect.symptom).second) continue;
    Trials failing;
    for (const Trial& trial : state_.verdicts.trials) {
      if (!trial.tied && trial.shown.test(suspect.symptom)) failing.push_back(&trial);
    }
    std::ranges::copy(conflict(failing, suspect.clear), std::back_inserter(doubted));
  }
  return unsure_among(std::move(doubted));
}

Trials RepeatPolicy::behind(const Suspect& suspect) const {
  // A fault seen in a single product has nothing else to speak for it.
  const Trial* only = suspect.failing.size() == 1 && !suspect.most ? suspect.failing.front() : nullptr;
  const std::size_t lead_alone = noisy_ ? 2 * needed_lead_ : needed_lead_;
  if (only != nullptr && only->lead < lead_alone && only->runs < 5 * lead_alone) return {only};
  if (!noisy_) return {};
  const Candidates& candidates = suspect.candidates;
  Trials needed = fewest(surest_last(suspect.failing),
                         [&](const Trials& rest) { return common_features(rest) == candidates.common; });
  const Trials clear = surest_last(suspect.clear);
  for (const Bits& difference : candidates.differences) {
    needed.push_back(*std::find_if(clear.rbegin(), clear.rend(), [&](const Trial* trial) {
      return differing(candidates.anchor, trial->configuration, candidates.common) == difference;
    }));
  }
  return unsure_among(std::move(needed));
}

}  // namespace faultline::isolation
