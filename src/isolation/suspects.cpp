// Explains the verdicts by suspects. Every symptom is traced, also one that only shows beside another; symptoms that
// have always come and gone together are traced as one until a run parts them.
//
// A run either shows a symptom, passes the point where it would show, or stops too early to tell. Its actions say which
// of the last two it is. Without them, it depends on whether its other symptoms can mask this one. That is assumed
// within a test and within the build, until a run shows otherwise; a probe makes sure that there is such a run.
#include "isolation/suspects.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>

#include "isolation/patterns.hpp"

namespace faultline::isolation {
namespace {

/// A few favourites that stay may be equivalent wherever the suspect can be seen, and then the best one stands.
bool is_nearly_known(const Suspect& suspect) {
  constexpr std::size_t few = 8;
  return suspect.is_settled() || suspect.belief->favourites().size() <= few;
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
  for (const auto& [interaction, share] : suspect.belief->favourites())
    chance += configuration.contains(interaction) ? share : 0;
  return chance >= 0.8;
}

class Explanation {
 public:
  Explanation(const Verdicts& verdicts, BeliefCache& beliefs, const IsolationOptions& options)
      : verdicts_(verdicts),
        beliefs_(beliefs),
        options_(options),
        seen_in_(verdicts.symptoms.size(), Bits(verdicts.trials.size())) {
    for (std::size_t at = 0; at < verdicts.trials.size(); ++at) {
      if (!verdicts.trials[at].tied)
        verdicts.trials[at].shown.for_each([&](std::size_t symptom) { seen_in_[symptom].set(at); });
    }
    choose_traced();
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

  std::vector<Suspect> suspects(const ReducedModel& reduced) && {
    std::vector<Suspect> all;
    for (auto& [symptom, groups] : groups_) std::ranges::move(groups, std::back_inserter(all));
    for (std::size_t at = 0; at < all.size(); ++at) {
      for (std::size_t other = 0; other < all.size(); ++other) {
        const bool same = all[other].symptom == all[at].symptom;
        if (same ? other < at : masked_by_.at(all[at].symptom).test(all[other].symptom))
          all[at].maskers.push_back(other);
      }
      for (const ExplainedFault& fault : options_.explained) {
        Interaction region = reduced.reduce(fault.interaction);
        if (hides(region, all[at])) all[at].hidden_in.push_back(std::move(region));
      }
    }
    return all;
  }

 private:
  /// Whether the suspect has never shown in the products of an explained fault, whose errors may come before it.
  [[nodiscard]] bool hides(const Interaction& region, const Suspect& suspect) const {
    const auto is_inside = [&](const Trial* trial) { return trial->configuration.contains(region); };
    const auto was_stopped = [&](const Trial& trial) {
      return is_inside(&trial) && trial.shown.intersects(masked_by_.at(suspect.symptom));
    };
    return std::ranges::none_of(suspect.failing, is_inside) &&
           (!verdicts_.symptoms[suspect.symptom].test.empty() || std::ranges::any_of(verdicts_.trials, was_stopped));
  }

  /// One fault often prints many lines and fails many tests. The one that was seen most often stands for the others.
  void choose_traced() {
    std::vector<std::size_t> order(seen_in_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [this](std::size_t symptom) { return seen_in_[symptom].count(); });
    for (const std::size_t symptom : order) {
      if (!seen_in_[symptom].any()) break;
      if (verdicts_.symptoms[symptom].kind == Symptom::Kind::explained) continue;
      const auto leader = std::ranges::find_if(traced_, [&](std::size_t other) { return accompanies(symptom, other); });
      if (leader == traced_.end()) {
        traced_.push_back(symptom);
      } else {
        companions_[*leader].push_back(symptom);
      }
    }
    std::ranges::sort(traced_);
  }

  /// Whether the symptom was seen only with the leader, and in all of its runs that looked and have the test.
  [[nodiscard]] bool accompanies(std::size_t symptom, std::size_t leader) const {
    const Symptom& own = verdicts_.symptoms[symptom];
    const Symptom& other = verdicts_.symptoms[leader];
    if (!own.judged || !other.judged || own.kind != other.kind || !seen_in_[symptom].is_subset_of(seen_in_[leader]))
      return false;
    return std::ranges::none_of((seen_in_[leader] - seen_in_[symptom]).indexes(), [&](std::size_t at) {
      const Trial& trial = verdicts_.trials[at];
      const TestSelection& listed = verdicts_.observations[trial.observations.front()].checked.listed;
      const bool lacks_test = !own.test.empty() && !other.test.empty() && listed && !listed->contains(own.test);
      return trial.tried.test(symptom) && !lacks_test;
    });
  }

  [[nodiscard]] bool have_actions(std::size_t masker, std::size_t symptom) const {
    return verdicts_.steps.knows(masker) && verdicts_.steps.knows(symptom);
  }

  [[nodiscard]] bool may_mask(std::size_t masker, std::size_t symptom) const {
    if (seen_in_[masker].intersects(seen_in_[symptom])) return false;
    if (have_actions(masker, symptom)) return verdicts_.steps.may_stop(masker, symptom);
    const std::string& test = verdicts_.symptoms[masker].test;
    return test.empty() || test == verdicts_.symptoms[symptom].test;
  }

  [[nodiscard]] std::vector<std::size_t> companions_of(std::size_t leader) const {
    const auto found = companions_.find(leader);
    return found == companions_.end() ? std::vector<std::size_t>() : found->second;
  }

  /// The symptoms that come only along with `leader`.
  [[nodiscard]] Bits seen_only_with(std::size_t leader) const {
    Bits symptoms(seen_in_.size());
    for (std::size_t other = 0; other < seen_in_.size(); ++other)
      symptoms.set(other, seen_in_[other].is_subset_of(seen_in_[leader]));
    return symptoms;
  }

  [[nodiscard]] Suspect suspect_of(std::size_t symptom, Trials failing, const Trials& clear,
                                   bool shares_symptom) const {
    std::vector<const Configuration*> passing;
    for (const Trial* trial : clear) passing.push_back(&trial->configuration);
    std::ranges::sort(failing);
    Suspect suspect{.symptom = symptom,
                    .companions = companions_of(symptom),
                    .failing = std::move(failing),
                    .clear = clear,
                    .shares_symptom = shares_symptom};
    suspect.candidates = {suspect.failing.front()->configuration, common_features(suspect.failing), passing};
    const bool may_be_the_one = options_.size && verdicts_.symptoms[symptom].judged && !shares_symptom;
    if (may_be_the_one && suspect.candidates.any_within(*options_.size)) suspect.most = options_.size;
    suspect.belief = beliefs_.belief_in(suspect.candidates, suspect.most);
    return suspect;
  }

  [[nodiscard]] std::vector<Suspect> group(std::size_t symptom, const Bits& maskers) const {
    Trials failing;
    Trials clear;
    for (const Trial& trial : verdicts_.trials) {
      if (trial.tied || !trial.checked.test(symptom)) continue;
      if (trial.shown.test(symptom)) {
        failing.push_back(&trial);
      } else if (trial.reached.test(symptom) || !trial.shown.intersects(maskers)) {
        clear.push_back(&trial);
      }
    }
    if (find_contradiction(failing, clear) == nullptr) return {suspect_of(symptom, failing, clear, false)};
    // Products that cannot be judged are avoided only while one interaction describes them.
    if (!verdicts_.symptoms[symptom].judged) return {};
    return split(symptom, std::move(failing), clear);
  }

  /// Adds a suspect for the members and for the other failures that have their best guess, and takes them off
  /// `failing`.
  void add_established(std::vector<Suspect>& suspects, std::size_t symptom, const Trials& members, Trials& failing,
                       const Trials& clear) const {
    Suspect suspect = suspect_of(symptom, members, clear, true);
    Trials all;
    std::erase_if(failing, [&](const Trial* trial) {
      const bool belongs = trial->configuration.contains(suspect.best_guess());
      if (belongs) all.push_back(trial);
      return belongs;
    });
    suspects.push_back(all == members ? std::move(suspect) : suspect_of(symptom, all, clear, true));
    suspects.back().is_established = true;
  }

  /// First the suspects with too many failures to be due to chance: large groups, and patterns. Of the rest, one for
  /// each group, and one for each loose failure until one of them is far from known.
  [[nodiscard]] std::vector<Suspect> split(std::size_t symptom, Trials failing, const Trials& clear) const {
    constexpr std::size_t most_groups = 32;  // beyond this, the failure follows no rule
    constexpr std::size_t large_group = 14;
    std::vector<Suspect> suspects;
    while (suspects.size() < most_groups) {
      const std::vector<Trials> groups = group_failures(failing, clear).groups;
      const auto large = std::ranges::find_if(groups, [&](const Trials& group) {
        return group.size() >= large_group && suspect_of(symptom, group, clear, true).is_settled();
      });
      const Trials members = large != groups.end() ? *large : failures_with_a_pattern(failing, clear);
      if (members.empty()) break;
      add_established(suspects, symptom, members, failing, clear);
    }
    Grouping grouping = group_failures(failing, clear);
    std::vector<Trials>& groups = grouping.groups;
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

  [[nodiscard]] bool keeps_displacing(std::size_t masker, std::size_t symptom) const {
    constexpr std::ptrdiff_t often = 4;
    const std::vector<Suspect>& others = groups_.at(masker);
    const Suspect& suspect = groups_.at(symptom).front();
    const auto is_displaced = [&](std::size_t trial) {
      return verdicts_.trials[trial].configuration.contains(suspect.best_guess());
    };
    return suspect.is_settled() && std::ranges::any_of(others, is_nearly_known) &&
           std::ranges::count_if(seen_in_[masker].indexes(), is_displaced) >= often;
  }

  /// A run that showed `symptom` although it contained the other fault proves that the other does not mask it.
  bool refute_masking(std::size_t masker, std::size_t symptom) {
    const Symptom& other = verdicts_.symptoms[masker];
    Bits& maskers = masked_by_.at(symptom);
    if (!maskers.test(masker) || !other.judged || other.test != verdicts_.symptoms[symptom].test) return false;
    if (have_actions(masker, symptom)) return false;
    bool refuted = false;
    seen_in_[symptom].for_each([&](std::size_t trial) {
      for (const Suspect& suspect : groups_.at(masker))
        refuted |= likely_contains(verdicts_.trials[trial].configuration, suspect);
    });
    if (!refuted) return false;
    // The other fault is only a guess so far, and must not be allowed to make up a contradiction. But if it keeps
    // showing in place of this one although its guess is firm, then this one is too wide.
    Bits fewer = maskers - seen_only_with(masker);
    std::vector<Suspect> groups = group(symptom, fewer);
    const auto is_one = [](const std::vector<Suspect>& some) { return !some.empty() && !some.front().shares_symptom; };
    if (!is_one(groups) && is_one(groups_.at(symptom)) && !keeps_displacing(masker, symptom)) return false;
    maskers = std::move(fewer);
    groups_.at(symptom) = std::move(groups);
    return true;
  }

  const Verdicts& verdicts_;
  BeliefCache& beliefs_;
  const IsolationOptions& options_;
  std::vector<Bits> seen_in_;  ///< the trials of each symptom
  std::vector<std::size_t> traced_;
  std::map<std::size_t, std::vector<std::size_t>> companions_;
  std::map<std::size_t, Bits> masked_by_;
  std::map<std::size_t, std::vector<Suspect>> groups_;
};

}  // namespace

std::vector<Suspect> find_suspects(const Verdicts& verdicts, BeliefCache& beliefs, const IsolationOptions& options,
                                   const ReducedModel& reduced) {
  return Explanation(verdicts, beliefs, options).suspects(reduced);
}

}  // namespace faultline::isolation
