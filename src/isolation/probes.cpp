// Narrowing a suspect down says nothing of the faults next to it or behind it. Each probe here is one product that
// settles such a question: which of two faults masks the other, whether a suspect fails alone, and what it hides.
#include "isolation/probes.hpp"

#include <algorithm>

namespace faultline::isolation {
namespace {

/// The failure with the most symptoms that come with the suspect only sometimes, and have no suspect of their own.
const Trial* most_accompanied(const SearchState& state, const Suspect& suspect) {
  Bits sometimes(state.verdicts.symptoms.size());
  for (const Trial* trial : suspect.failing) sometimes |= trial->checked - trial->shown;
  for (const Suspect& other : state.suspects) {
    Bits always = other.failing.front()->shown;
    for (const Trial* trial : other.failing) always -= trial->checked - trial->shown;
    sometimes -= always;
  }
  const auto count = [&](const Trial* trial) { return trial->shown.count_common(sometimes); };
  const Trial* best = *std::ranges::max_element(suspect.failing, {}, count);
  return count(best) > 0 ? best : nullptr;
}

Domain clear_of_all(SearchState& state) {
  Domain guards;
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

}  // namespace

std::optional<Configuration> probe_overlap(SearchState& state, const Suspect& suspect) {
  const auto position = static_cast<std::size_t>(&suspect - state.suspects.data());
  for (const std::size_t masker : suspect.maskers) {
    const Suspect& other = state.suspects[masker];
    if (masker > position || !state.is_fault(other) || std::ranges::count(other.maskers, position) == 0) continue;
    const std::vector<Literal> both = joined(suspect.best_guess(), other.best_guess());
    std::vector<Literal> required = both;
    std::vector<Interaction> third_parties;
    for (const std::size_t third : suspect.maskers) {
      if (third == masker) continue;
      third_parties.push_back(state.suspects[third].best_guess());
      required.push_back(state.search.forbidding(third_parties.back()));
    }
    const auto answers = [&](const Configuration& tested) {
      return tested.contains(both) &&
             std::ranges::none_of(third_parties, [&](const Interaction& third) { return tested.contains(third); });
    };
    if (std::ranges::any_of(state.verdicts.trials, answers, &Trial::configuration) ||
        std::ranges::any_of(state.pending, answers))
      continue;
    if (auto product = state.search.find(required, {}, suspect.candidates.anchor)) return product;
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

std::optional<Configuration> probe_behind(SearchState& state, const Suspect& suspect, bool always) {
  Trials starts;
  if (always) starts.push_back(suspect.failing.front());
  if (const Trial* accompanied = most_accompanied(state, suspect)) starts.push_back(accompanied);
  if (starts.empty()) return std::nullopt;

  const Domain without_faults = clear_of_all(state);
  for (const Trial* start : starts) {
    for (const Literal literal : suspect.best_guess()) {
      auto product = state.search.find(joined({!literal}, without_faults), {}, start->configuration);
      if (product && state.is_untried(suspect, *product)) return product;
    }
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
