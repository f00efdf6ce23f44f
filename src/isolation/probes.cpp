// Narrowing a suspect down says nothing of the faults next to it or behind it. Each probe here is one product that
// settles such a question: which of two faults masks the other, whether a suspect fails alone, and what it hides.
#include "isolation/probes.hpp"

#include <algorithm>

namespace faultline::isolation {
namespace {

Domain clear_of_all(SearchState& state) {
  Domain guards;
  for (const Suspect& suspect : state.suspects) {
    for (const Interaction& region : suspect.hidden_in) guards.push_back(state.search.forbidding(region));
  }
  for (const Suspect& known : state.suspects) guards.push_back(state.search.forbidding(known.best_guess()));
  return guards;
}

/// The literals that no product with `interaction` has had in a run that was clear of the suspect.
std::vector<Literal> unseen_with(const SearchState& state, const Suspect& suspect, const Interaction& interaction) {
  Bits selected(state.search.feature_count());
  Bits deselected = selected;
  const auto note = [&](const Configuration& configuration) {
    if (!configuration.contains(interaction)) return;
    selected |= configuration.bits();
    deselected |= ~configuration.bits();
  };
  for (const Trial& trial : state.verdicts.trials) {
    const auto shows = [&](const Suspect& known) { return trial.configuration.contains(known.best_guess()); };
    const bool clear = std::ranges::binary_search(suspect.clear, &trial);
    // A run that told nothing for no known reason counts too, or the probing would never end.
    if (clear || (!state.is_untried(suspect, trial.configuration) && std::ranges::none_of(state.suspects, shows)))
      note(trial.configuration);
  }
  std::ranges::for_each(state.pending, note);
  std::vector<Literal> unseen;
  (~selected).for_each([&](std::size_t feature) { unseen.emplace_back(feature_at(feature), true); });
  (~deselected).for_each([&](std::size_t feature) { unseen.emplace_back(feature_at(feature), false); });
  return unseen;
}

bool masks(const SearchState& state, std::size_t masker, std::size_t suspect) {
  return std::ranges::count(state.suspects[suspect].maskers, masker) > 0;
}

/// A product with all the literals and none of the third parties, or nothing if there is none or one has been tested.
std::optional<Configuration> untested_overlap(SearchState& state, const Suspect& suspect,
                                              const std::vector<Literal>& literals,
                                              std::span<const Interaction> third_parties) {
  const auto answers = [&](const Configuration& tested) {
    return tested.contains(literals) &&
           std::ranges::none_of(third_parties, [&](const Interaction& third) { return tested.contains(third); });
  };
  const auto has_answered = [&](const Trial& trial) {
    return trial.tried.test(suspect.symptom) && answers(trial.configuration);
  };
  if (std::ranges::any_of(state.verdicts.trials, has_answered) || std::ranges::any_of(state.pending, answers))
    return std::nullopt;
  std::vector<Literal> required = literals;
  for (const Interaction& third : third_parties) required.push_back(state.search.forbidding(third));
  return state.search.find(required, {}, suspect.candidates.anchor);
}

/// The sets of others with which the suspect forms a ring of two or three, each taken to mask the next.
std::vector<std::vector<std::size_t>> rings_through(const SearchState& state, std::size_t position) {
  std::vector<std::vector<std::size_t>> rings;
  for (const std::size_t second : state.suspects[position].maskers) {
    if (!state.is_fault(state.suspects[second])) continue;
    if (masks(state, position, second)) {
      rings.push_back({second});
      continue;
    }
    for (const std::size_t third : state.suspects[second].maskers) {
      const bool has_shortcut = masks(state, second, third) || masks(state, third, position);
      if (masks(state, position, third) && !has_shortcut && state.is_fault(state.suspects[third]))
        rings.push_back({second, third});
    }
  }
  return rings;
}

}  // namespace

std::optional<Configuration> probe_overlap(SearchState& state, std::size_t position) {
  const Suspect& suspect = state.suspects[position];
  for (const std::vector<std::size_t>& ring : rings_through(state, position)) {
    std::vector<Literal> literals = suspect.best_guess();
    for (const std::size_t other : ring) literals = joined(std::move(literals), state.suspects[other].best_guess());
    // Where they meet only inside third parties that they may mask in turn, the question is which of them all shows.
    for (const bool all_third_parties : {true, false}) {
      std::vector<Interaction> third_parties;
      for (const std::size_t third : suspect.maskers) {
        if (third != ring.front() && (all_third_parties || !masks(state, position, third)))
          third_parties.push_back(state.suspects[third].best_guess());
      }
      if (auto product = untested_overlap(state, suspect, literals, third_parties)) return product;
    }
  }
  return std::nullopt;
}

std::optional<Configuration> probe_alone(SearchState& state, const Suspect& suspect) {
  std::vector<Literal> required = joined(state.domain(suspect), suspect.best_guess());
  Trials alone = suspect.failing;
  for (const Suspect& sibling : state.suspects) {
    if (&sibling == &suspect || sibling.symptom != suspect.symptom) continue;
    required.push_back(state.search.forbidding(sibling.best_guess()));
    std::erase_if(alone, [&](const Trial* trial) { return trial->configuration.contains(sibling.best_guess()); });
  }
  if (!alone.empty()) return std::nullopt;
  const auto product = state.search.find(required, {}, suspect.candidates.anchor);
  return product && state.is_untried(suspect, *product) ? product : std::nullopt;
}

std::optional<Configuration> probe_behind(SearchState& state, const Suspect& suspect) {
  const Domain without_faults = clear_of_all(state);
  for (const Literal literal : suspect.best_guess()) {
    auto product = state.search.find(joined({!literal}, without_faults), {}, suspect.candidates.anchor);
    if (product && state.is_untried(suspect, *product)) return product;
  }
  return std::nullopt;
}

std::optional<Configuration> probe_beside(SearchState& state, const Suspect& suspect) {
  // On a large model the last few literals would each take a test of their own.
  const std::size_t least_gain = 1 + state.search.feature_count() / 32;
  const Domain without_faults = clear_of_all(state);
  for (std::size_t at = 0; at < suspect.best_guess().size(); ++at) {
    Interaction beside = suspect.best_guess();
    beside[at] = !beside[at];
    const std::vector<Literal> unseen = unseen_with(state, suspect, beside);
    auto product = state.search.find(joined(beside, without_faults), unseen, suspect.candidates.anchor);
    if (!product || !state.is_untried(suspect, *product)) continue;
    const auto gain =
        static_cast<std::size_t>(std::ranges::count_if(unseen, [&](Literal literal) { return product->has(literal); }));
    if (gain >= least_gain) return product;
  }
  return std::nullopt;
}

}  // namespace faultline::isolation
