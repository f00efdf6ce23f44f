// One wrong verdict can make up a second fault or bend the first, but repeating every run would double the cost. So
// only the few verdicts that contradict each other are repeated. Once a product has disagreed with itself, all the
// verdicts that an answer rests on are repeated too.
#include "isolation/repeats.hpp"

#include <algorithm>
#include "model/distinct.hpp"

namespace faultline::isolation {
namespace {

Trials without(Trials trials, const Trial* trial) {
  std::erase(trials, trial);
  return trials;
}

/// Drops trials, from the front, for as long as the rest still satisfy `suffices`.
template <typename Predicate>
Trials fewest(Trials trials, Predicate suffices) {
  for (std::size_t at = 0; at < trials.size() && trials.size() > 1;) {
    Trials rest = without(trials, trials[at]);
    if (suffices(rest)) {
      trials = std::move(rest);
    } else {
      ++at;
    }
  }
  return trials;
}

std::size_t lead_against_noise(const Verdicts& verdicts) {
  return verdicts.flaky.empty() ? 2 : 3 + std::ranges::max(verdicts.flaky_products) / 4;
}

}  // namespace

RepeatPolicy::RepeatPolicy(const SearchState& state, const IsolationOptions& options)
    : state_(state),
      repeats_(options.repeats),
      needed_lead_(std::max(options.repeats, lead_against_noise(state.verdicts))) {}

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
    Trials involved = conflict(failing, suspect.clear);
    // While no verdict is known to have been wrong, only those are doubted that could be the one mistake.
    if (repeats_ == 1 && state_.verdicts.flaky.empty()) {
      std::erase_if(involved, [&](const Trial* trial) {
        return trial->runs > 0 && find_contradiction(without(failing, trial), without(suspect.clear, trial)) != nullptr;
      });
    }
    std::ranges::copy(involved, std::back_inserter(doubted));
  }
  return unsure_among(std::move(doubted));
}

Trials RepeatPolicy::possible_flukes(const Suspect& suspect) const {
  const auto has_recurred = [](const Trial* trial) { return trial->lead > 1; };
  if (state_.verdicts.flaky_products[suspect.symptom] == 0 || std::ranges::any_of(suspect.failing, has_recurred))
    return {};
  return unsure_among({suspect.failing.front()});
}

Trials RepeatPolicy::behind(const Suspect& suspect) const {
  const bool noisy = repeats_ > 1 || state_.verdicts.flaky_products[suspect.symptom] > 0;
  // A fault seen in a single product has nothing else to speak for it.
  const Trial* only = suspect.failing.size() == 1 && !suspect.most ? suspect.failing.front() : nullptr;
  const std::size_t lead_alone = noisy ? 2 * needed_lead_ : needed_lead_;
  if (only != nullptr && only->lead < lead_alone && only->runs < 5 * lead_alone) return {only};
  if (!noisy) return {};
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
