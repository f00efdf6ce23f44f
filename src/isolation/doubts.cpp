#include "isolation/doubts.hpp"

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

Doubts::Doubts(const Inquiry& inquiry, const IsolationOptions& options)
    : inquiry_(inquiry),
      noisy_(options.repeats > 1 || !inquiry.tally.flaky.empty()),
      needed_lead_(std::max<std::size_t>(options.repeats,
                                         inquiry.tally.flaky.empty() ? 2 : 3 + inquiry.tally.flaky.size() / 4)) {}

bool Doubts::is_unsure(const Trial& trial) const { return trial.lead < needed_lead_ && trial.runs < 5 * needed_lead_; }

Trials Doubts::unsure_among(Trials trials) const {
  std::erase_if(trials, [this](const Trial* trial) { return !is_unsure(*trial); });
  sort_distinct(trials);
  return trials;
}

Trials Doubts::surest_last(Trials trials) const {
  std::ranges::stable_sort(trials, {}, [this](const Trial* trial) { return std::min(trial->lead, needed_lead_); });
  return trials;
}

/// A smallest set of verdicts that no one interaction explains, made of sure ones where possible.
Trials Doubts::conflict(const Trials& failing, const Trials& clear) const {
  Trials core =
      fewest(surest_last(failing), [&](const Trials& rest) { return find_contradiction(rest, clear) != nullptr; });
  Trials surest_first = surest_last(clear);
  std::ranges::reverse(surest_first);
  if (const Trial* passing = find_contradiction(core, surest_first)) core.push_back(passing);
  return core;
}

Trials Doubts::contradictions() const {
  Trials doubted;
  for (const Trial& trial : inquiry_.tally.trials) {
    if (trial.tied) doubted.push_back(&trial);
  }
  // One sure contradiction is enough to believe that a symptom has several faults.
  std::set<std::size_t> symptoms;
  for (const Suspect& suspect : inquiry_.suspects) {
    if (!suspect.shares_symptom || !symptoms.insert(suspect.symptom).second) continue;
    Trials failing;
    for (const Trial& trial : inquiry_.tally.trials) {
      if (!trial.tied && trial.shown.test(suspect.symptom)) failing.push_back(&trial);
    }
    std::ranges::copy(conflict(failing, suspect.clear), std::back_inserter(doubted));
  }
  return unsure_among(std::move(doubted));
}

Trials Doubts::behind(const Suspect& suspect) const {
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
