// A run either shows a symptom, passes the point where it would show, or stops too early to tell. Which of the last
// two it is depends on whether its other symptoms can mask this one, and that is assumed until a run refutes it.
#include "isolation/suspects.hpp"

#include <algorithm>
#include <iterator>

namespace faultline::isolation {
namespace {

/// A few favourites that stay may be equivalent wherever the suspect can be seen, and then the best one stands.
bool is_nearly_known(const Suspect& suspect) {
  constexpr std::size_t few = 8;
  return suspect.is_settled() || suspect.belief.favourites().size() <= few;
}

/// Moves to `members` the other failures that have the suspect's best guess, then those that contradict nothing.
void absorb(Trials& members, Grouping& others, const Suspect& suspect) {
  for (const bool surest_only : {true, false}) {
    const auto take = [&](const Trial* trial) {
      if (surest_only && !trial->configuration.contains(suspect.best_guess())) return false;
      members.push_back(trial);
      if (find_contradiction(members, suspect.clear) == nullptr) return true;
      members.pop_back();
      return false;
    };
    std::erase_if(others.loose, take);
    for (Trials& group : others.groups) std::erase_if(group, take);
  }
}

bool likely_contains(const Configuration& configuration, const Suspect& suspect) {
  if (is_nearly_known(suspect)) return configuration.contains(suspect.best_guess());
  double chance = 0;
  for (const auto& [interaction, share] : suspect.belief.favourites())
    chance += configuration.contains(interaction) ? share : 0;
  return chance >= 0.8;
}

class Explanation {
 public:
  Explanation(const Verdicts& verdicts, const Prior& prior, const IsolationOptions& options)
      : verdicts_(verdicts),
        prior_(prior),
        options_(options),
        seen_in_(verdicts.symptoms.size(), Bits(verdicts.trials.size())) {
    for (std::size_t at = 0; at < verdicts.trials.size(); ++at) {
      if (!verdicts.trials[at].tied)
        verdicts.trials[at].shown.for_each([&](std::size_t symptom) { seen_in_[symptom].set(at); });
    }
    for (std::size_t symptom = 0; symptom < seen_in_.size(); ++symptom) {
      if (is_traced(symptom)) traced_.push_back(symptom);
    }
    for (const std::size_t symptom : traced_) {
      Bits& maskers = masked_by_.try_emplace(symptom, seen_in_.size()).first->second;
      for (std::size_t other = 0; other < seen_in_.size(); ++other) maskers.set(other, may_mask(other, symptom));
      groups_[symptom] = group(symptom, maskers);
    }
    for (bool changed = true; changed;) {
      changed = false;
      for (const std::size_t symptom : traced_) {
        for (const std::size_t other : traced_) changed |= refute_masking(other, symptom);
      }
    }
  }

  std::vector<Suspect> suspects() && {
    std::vector<Suspect> all;
    for (auto& [symptom, groups] : groups_) std::ranges::move(groups, std::back_inserter(all));
    for (std::size_t at = 0; at < all.size(); ++at) {
      for (std::size_t other = 0; other < all.size(); ++other) {
        const bool same = all[other].symptom == all[at].symptom;
        if (same ? other < at : masked_by_.at(all[at].symptom).test(all[other].symptom))
          all[at].maskers.push_back(other);
      }
    }
    return all;
  }

 private:
  /// One fault often prints many lines and fails many tests. A symptom that never comes without a certain other one
  /// is left to that one.
  [[nodiscard]] bool is_traced(std::size_t symptom) const {
    for (std::size_t other = 0; other < seen_in_.size(); ++other) {
      if (verdicts_.symptoms[other].judged != verdicts_.symptoms[symptom].judged) continue;
      if (!verdicts_.symptoms[symptom].judged && other != symptom) continue;
      const bool first_or_wider = other < symptom || seen_in_[other] != seen_in_[symptom];
      if (first_or_wider && seen_in_[symptom].is_subset_of(seen_in_[other])) return false;
    }
    return seen_in_[symptom].any();
  }

  [[nodiscard]] bool may_mask(std::size_t masker, std::size_t symptom) const {
    const std::string& test = verdicts_.symptoms[masker].test;
    return (test.empty() || test == verdicts_.symptoms[symptom].test) &&
           !seen_in_[masker].intersects(seen_in_[symptom]);
  }

  /// The symptoms that come only along with `principal`.
  [[nodiscard]] Bits with_companions(std::size_t traced) const {
    Bits symptoms(seen_in_.size());
    for (std::size_t other = 0; other < seen_in_.size(); ++other)
      symptoms.set(other, seen_in_[other].is_subset_of(seen_in_[traced]));
    return symptoms;
  }

  [[nodiscard]] Suspect suspect_of(std::size_t symptom, Trials failing, const Trials& clear,
                                   bool shares_symptom) const {
    std::vector<const Configuration*> passing;
    for (const Trial* trial : clear) passing.push_back(&trial->configuration);
    std::ranges::sort(failing);
    Suspect suspect{
        .symptom = symptom, .failing = std::move(failing), .clear = clear, .shares_symptom = shares_symptom};
    suspect.candidates = {suspect.failing.front()->configuration, common_features(suspect.failing), passing};
    const bool may_be_the_one = options_.size && verdicts_.symptoms[symptom].judged && !shares_symptom;
    if (may_be_the_one && suspect.candidates.any_within(*options_.size)) suspect.most = options_.size;
    suspect.belief = {suspect.candidates, prior_, suspect.most, options_.seed};
    return suspect;
  }

  [[nodiscard]] std::vector<Suspect> group(std::size_t symptom, const Bits& maskers) const {
    Trials failing;
    Trials clear;
    for (const Trial& trial : verdicts_.trials) {
      if (trial.tied || !trial.checked.test(symptom)) continue;
      if (trial.shown.test(symptom)) {
        failing.push_back(&trial);
      } else if (!trial.shown.intersects(maskers)) {
        clear.push_back(&trial);
      }
    }
    if (find_contradiction(failing, clear) == nullptr) return {suspect_of(symptom, failing, clear, false)};
    // Products that cannot be judged are avoided only while one interaction describes them.
    if (!verdicts_.symptoms[symptom].judged) return {};
    return split(symptom, group_failures(failing, clear), clear);
  }

  /// A suspect for each group, and for the loose failures until one is far from known.
  [[nodiscard]] std::vector<Suspect> split(std::size_t symptom, Grouping grouping, const Trials& clear) const {
    constexpr std::size_t most_groups = 32;  // beyond this, the failure follows no pattern
    std::vector<Trials>& groups = grouping.groups;
    std::vector<Suspect> suspects;
    for (bool go_on = true; suspects.size() < most_groups && (!groups.empty() || (go_on && !grouping.loose.empty()));) {
      if (groups.empty()) {
        groups.push_back({grouping.loose.back()});
        grouping.loose.pop_back();
      }
      Trials members = std::move(groups.front());
      groups.erase(groups.begin());
      if (members.empty()) continue;
      Suspect suspect = suspect_of(symptom, members, clear, true);
      if (is_nearly_known(suspect)) absorb(members, grouping, suspect);
      go_on = members.size() > 1 || is_nearly_known(suspect);
      suspects.push_back(members.size() == suspect.failing.size() ? std::move(suspect)
                                                                  : suspect_of(symptom, members, clear, true));
    }
    return suspects;
  }

  /// A run that showed `symptom` although it contained the other fault proves that the other does not mask it.
  bool refute_masking(std::size_t masker, std::size_t symptom) {
    const Symptom& other = verdicts_.symptoms[masker];
    Bits& maskers = masked_by_.at(symptom);
    if (!maskers.test(masker) || !other.judged || other.test != verdicts_.symptoms[symptom].test) return false;
    bool refuted = false;
    seen_in_[symptom].for_each([&](std::size_t trial) {
      for (const Suspect& suspect : groups_.at(masker))
        refuted |= likely_contains(verdicts_.trials[trial].configuration, suspect);
    });
    if (!refuted) return false;
    // The other fault is only a guess so far, and must not be allowed to make up a contradiction.
    Bits fewer = maskers - with_companions(masker);
    std::vector<Suspect> groups = group(symptom, fewer);
    const auto is_one = [](const std::vector<Suspect>& some) { return !some.empty() && !some.front().shares_symptom; };
    if (!is_one(groups) && is_one(groups_.at(symptom))) return false;
    maskers = std::move(fewer);
    groups_.at(symptom) = std::move(groups);
    return true;
  }

  const Verdicts& verdicts_;
  const Prior& prior_;
  const IsolationOptions& options_;
  std::vector<Bits> seen_in_;  ///< the trials of each symptom
  std::vector<std::size_t> traced_;
  std::map<std::size_t, Bits> masked_by_;
  std::map<std::size_t, std::vector<Suspect>> groups_;
};

}  // namespace

std::vector<Suspect> find_suspects(const Verdicts& verdicts, const Prior& prior, const IsolationOptions& options) {
  return Explanation(verdicts, prior, options).suspects();
}

}  // namespace faultline::isolation
