#include "isolation/search_state.hpp"

#include <algorithm>

namespace faultline::isolation {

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
  for (const std::size_t masker : suspect.maskers) {
    if (!is_fault(suspects[masker])) continue;
    if (const auto hidden = masked_region(suspects[masker], suspect)) guards.push_back(search.forbidding(*hidden));
  }
  return guards;
}

std::vector<Domain> SearchState::testable_domains(const Suspect& suspect) {
  constexpr std::size_t patience = 12;
  std::vector<Interaction> masked_regions;
  Domain unjudged;
  for (const std::size_t masker : suspect.maskers) {
    const auto hidden = masked_region(suspects[masker], suspect);
    if (hidden && is_fault(suspects[masker])) masked_regions.push_back(*hidden);
    if (hidden && !is_fault(suspects[masker])) unjudged.push_back(search.forbidding(*hidden));
  }

  Domain wide = domain(suspect);
  std::size_t blind_in_a_row = 0;
  for (const Trial& trial : verdicts.trials) {
    const auto hides = [&](const Interaction& hidden) { return trial.configuration.contains(hidden); };
    if (std::ranges::binary_search(suspect.failing, &trial) || std::ranges::binary_search(suspect.clear, &trial)) {
      blind_in_a_row = 0;
    } else if (!is_untried(suspect, trial.configuration) && std::ranges::none_of(masked_regions, hides)) {
      ++blind_in_a_row;
      wide.push_back(search.forbidding(trial.configuration.literals()));
    }
  }
  if (blind_in_a_row >= patience) return {};
  if (unjudged.empty()) return {wide};
  return {joined(wide, unjudged), wide};
}

std::vector<Literal> joined(std::vector<Literal> first, std::span<const Literal> second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace faultline::isolation
