#include "isolation/inquiry.hpp"

#include <algorithm>

namespace faultline::isolation {

bool Inquiry::is_untried(const Suspect& suspect, const Configuration& configuration) const {
  const Trial* trial = tally.find(configuration);
  const bool known = trial != nullptr && (trial->tied || trial->checked.test(suspect.symptom));
  return !known && std::ranges::count(pending, configuration) == 0;
}

std::optional<Interaction> Inquiry::shadow(const Suspect& masker, const Suspect& suspect) const {
  // A guess that covers a place where the suspect was seen is too wide; the common literals are the narrowest guess.
  for (const Interaction& interaction : {masker.best_guess(), masker.candidates.common_literals()}) {
    const auto seen_inside = [&](const Trial* trial) { return trial->configuration.contains(interaction); };
    if (std::ranges::none_of(suspect.failing, seen_inside)) return interaction;
  }
  return std::nullopt;
}

Domain Inquiry::domain(const Suspect& suspect) {
  Domain guards;
  for (const std::size_t masker : suspect.maskers) {
    if (!is_fault(suspects[masker])) continue;
    if (const auto hidden = shadow(suspects[masker], suspect)) guards.push_back(search.forbidding(*hidden));
  }
  return guards;
}

std::vector<Domain> Inquiry::testable_domains(const Suspect& suspect) {
  constexpr std::size_t patience = 12;
  std::vector<Interaction> shadows;
  Domain unjudged;
  for (const std::size_t masker : suspect.maskers) {
    const auto hidden = shadow(suspects[masker], suspect);
    if (hidden && is_fault(suspects[masker])) shadows.push_back(*hidden);
    if (hidden && !is_fault(suspects[masker])) unjudged.push_back(search.forbidding(*hidden));
  }

  Domain wide = domain(suspect);
  std::size_t blind_in_a_row = 0;
  for (const Trial& trial : tally.trials) {
    const auto hides = [&](const Interaction& hidden) { return trial.configuration.contains(hidden); };
    if (std::ranges::binary_search(suspect.failing, &trial) || std::ranges::binary_search(suspect.clear, &trial)) {
      blind_in_a_row = 0;
    } else if (!is_untried(suspect, trial.configuration) && std::ranges::none_of(shadows, hides)) {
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
