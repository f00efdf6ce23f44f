// Says where a suspect can be seen. A test inside a fault that masks it would be wasted, so the products are narrowed
// by guards: literals that the solver assumes, each of which forbids one interaction.
#include "isolation/search_state.hpp"

#include <algorithm>

namespace faultline::isolation {
namespace {

/// The runs that told nothing of a suspect, although they lie outside its maskers.
struct BlindSpots {
  Domain products;                    ///< guards against each of them
  Domain suspects;                    ///< guards against what stopped them, where that is known
  std::size_t lately = 0;             ///< of those with a candidate; each run that did tell makes up for two
  std::size_t stopped_by_faults = 0;  ///< of those with the best guess, in all
};

bool contains_a_candidate(const Configuration& product, const Candidates& candidates) {
  const Bits kept = candidates.common - differing(candidates.anchor, product, candidates.common);
  return std::ranges::all_of(candidates.differences,
                             [&](const Bits& difference) { return difference.intersects(kept); });
}

/// Against the maskers that are no faults, and against the failures of the build that have `shown` in blind runs.
Domain guards_against_stoppers(SearchState& state, const Suspect& suspect, const Bits& shown) {
  Domain guards;
  for (std::size_t at = 0; at < state.suspects.size(); ++at) {
    const Suspect& other = state.suspects[at];
    const bool masks = std::ranges::count(suspect.maskers, at) > 0;
    const bool in_the_build = state.verdicts.symptoms[other.symptom].test.empty();
    if (masks ? state.is_fault(other) : !in_the_build || !shown.test(other.symptom)) continue;
    if (const auto region = state.masked_region(other, suspect)) guards.push_back(state.search.forbidding(*region));
  }
  return guards;
}

BlindSpots find_blind_spots(SearchState& state, const Suspect& suspect) {
  std::vector<Interaction> masked = suspect.hidden_in;
  Bits masking_faults(state.verdicts.symptoms.size());
  for (const std::size_t masker : suspect.maskers) {
    if (!state.is_fault(state.suspects[masker])) continue;
    masking_faults.set(state.suspects[masker].symptom);
    if (const auto region = state.masked_region(state.suspects[masker], suspect)) masked.push_back(*region);
  }
  BlindSpots blind;
  Bits shown(state.verdicts.symptoms.size());
  for (const Trial& trial : state.verdicts.trials) {
    const auto hides = [&](const Interaction& region) { return trial.configuration.contains(region); };
    if ((!trial.tied && trial.shown.test(suspect.symptom)) || std::ranges::binary_search(suspect.clear, &trial)) {
      blind.lately -= std::min<std::size_t>(blind.lately, 2);
    } else if ((trial.tied || trial.tried.test(suspect.symptom)) && std::ranges::none_of(masked, hides)) {
      if (contains_a_candidate(trial.configuration, suspect.candidates)) ++blind.lately;
      if (trial.shown.intersects(masking_faults) && trial.configuration.contains(suspect.best_guess()))
        ++blind.stopped_by_faults;
      blind.products.push_back(state.search.forbidding(trial.configuration.literals()));
      shown |= trial.shown;
    }
  }
  blind.suspects = guards_against_stoppers(state, suspect, shown);
  return blind;
}

}  // namespace

bool SearchState::is_untried(const Suspect& suspect, const Configuration& configuration) const {
  const Trial* trial = verdicts.find(configuration);
  const bool known = trial != nullptr && (trial->tied || trial->tried.test(suspect.symptom));
  return !known && std::ranges::count(pending, configuration) == 0;
}

std::optional<Interaction> SearchState::masked_region(const Suspect& masker, const Suspect& suspect) const {
  // A guess that covers a place where the suspect was seen is too wide; the common literals are the narrowest guess.
  for (const Interaction& interaction : {masker.best_guess(), masker.candidates.common_literals()}) {
    const auto seen_inside = [&](const Trial* trial) { return trial->configuration.contains(interaction); };
    if (std::ranges::none_of(suspect.failing, seen_inside)) return interaction;
  }
  return std::nullopt;
}

Domain SearchState::domain(const Suspect& suspect) {
  Domain guards;
  for (const Interaction& region : suspect.hidden_in) guards.push_back(search.forbidding(region));
  for (const std::size_t masker : suspect.maskers) {
    if (!is_fault(suspects[masker])) continue;
    if (const auto hidden = masked_region(suspects[masker], suspect)) guards.push_back(search.forbidding(*hidden));
  }
  return guards;
}

Domain SearchState::reachable_domain(const Suspect& suspect) {
  const BlindSpots blind = find_blind_spots(*this, suspect);
  return joined(joined(domain(suspect), blind.products), blind.suspects);
}

std::size_t SearchState::wasted_runs(const Suspect& suspect) { return find_blind_spots(*this, suspect).lately; }

std::vector<Domain> SearchState::testable_domains(const Suspect& suspect) {
  constexpr std::size_t patience = 12;
  const BlindSpots blind = find_blind_spots(*this, suspect);
  if (blind.lately >= patience || blind.stopped_by_faults >= 4 * patience) return {};
  const Domain wide = joined(domain(suspect), blind.products);
  if (blind.suspects.empty()) return {wide};
  return {joined(wide, blind.suspects), wide};
}

std::vector<Literal> joined(std::vector<Literal> first, std::span<const Literal> second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace faultline::isolation
