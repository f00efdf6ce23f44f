// Turns the suspects into the faults that are reported. Nothing is tested here: each claim is checked against the
// verdicts and the model, so that a search that was cut short says no more than it knows.
#include "isolation/conclusion.hpp"

#include <algorithm>

#include "isolation/equivalence.hpp"

namespace faultline::isolation {
namespace {

/// A suspect may leave out the products of a masker only if that masker is confirmed too. Maskers may depend on each
/// other, so all start as confirmed. Whenever one turns out not to be, the others are checked again in its products.
std::vector<bool> find_confirmed(SearchState& state, const RepeatPolicy& repeats) {
  const Trials contradictions = repeats.contradictions();
  std::vector<bool> confirmed;
  confirmed.reserve(state.suspects.size());
  for (const Suspect& suspect : state.suspects) {
    confirmed.push_back(state.is_fault(suspect) && contradictions.empty() && repeats.behind(suspect).empty());
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t at = 0; at < confirmed.size(); ++at) {
      if (!confirmed[at]) continue;
      Suspect suspect = state.suspects[at];
      std::erase_if(suspect.maskers, [&](std::size_t masker) { return !confirmed[masker]; });
      if (!separate(state.search, suspect.candidates, suspect.most, state.domain(suspect))) continue;
      confirmed[at] = false;
      changed = true;
    }
  }
  return confirmed;
}

/// Whether others that are kept explain the suspect: those with its symptom explain all its failures, or one shows in
/// the same runs.
bool is_redundant(const SearchState& state, std::size_t at, const std::vector<bool>& kept) {
  const Suspect& suspect = state.suspects[at];
  Trials unexplained = suspect.failing;
  for (std::size_t other = 0; other < kept.size(); ++other) {
    const Suspect& rival = state.suspects[other];
    if (other == at || !kept[other]) continue;
    if (rival.symptom == suspect.symptom) {
      std::erase_if(unexplained, [&](const Trial* trial) { return trial->configuration.contains(rival.best_guess()); });
    } else if (std::ranges::all_of(suspect.failing, [&](const Trial* trial) {
                 return std::ranges::binary_search(rival.failing, trial);
               })) {
      return true;
    }
  }
  return unexplained.empty();
}

std::vector<Interaction> likeliest_rivals(SearchState& state, const Suspect& suspect, const Domain& domain) {
  constexpr std::size_t most_rivals = 20;
  const Interaction& best = suspect.best_guess();
  std::vector<Interaction> rivals;
  for (const Belief::Favourite& favourite : suspect.belief.favourites()) {
    if (rivals.size() == most_rivals) return rivals;
    const Interaction& rival = favourite.interaction;
    if (state.search.counterexample(joined(domain, rival), best) ||
        state.search.counterexample(joined(domain, best), rival))
      rivals.push_back(rival);
  }
  if (suspect.most && best.size() >= *suspect.most) return rivals;
  const Bits optional =
      suspect.candidates.common - implied_features(state.search, suspect.candidates, joined(domain, best));
  for (const Literal extra : suspect.candidates.literals(optional)) {
    if (rivals.size() < most_rivals) rivals.push_back(joined(best, {&extra, 1}));
  }
  return rivals;
}

/// One bug often shows in one test here and in another there, each with options of its own. So faults with one
/// message are one fault if together they fill the products of a single interaction. This is it, if there is one.
std::optional<Suspect> as_one_fault(SearchState& state, std::span<const std::size_t> parts) {
  Suspect whole = state.suspects[parts.front()];
  for (const std::size_t part : parts.subspan(1)) {
    const Suspect& other = state.suspects[part];
    Trials failing;
    std::ranges::set_union(whole.failing, other.failing, std::back_inserter(failing));
    whole.failing = std::move(failing);
    std::erase_if(whole.maskers, [&](std::size_t masker) { return std::ranges::count(other.maskers, masker) == 0; });
  }
  whole.candidates = {whole.failing.front()->configuration, common_features(whole.failing), {}};
  std::vector<Literal> gap = joined(state.domain(whole), whole.candidates.common_literals());
  for (const std::size_t part : parts) gap.push_back(state.search.forbidding(state.suspects[part].best_guess()));
  if (state.search.find(gap, {}, whole.candidates.anchor)) return std::nullopt;
  return whole;
}

/// The sets of kept suspects that have one message in several tests.
std::vector<std::vector<std::size_t>> alike_in_several_tests(const SearchState& state, const std::vector<bool>& kept) {
  std::map<Symptom, std::vector<std::size_t>> by_message;
  for (std::size_t at = 0; at < kept.size(); ++at) {
    const Symptom& symptom = state.verdicts.symptoms[state.suspects[at].symptom];
    if (kept[at] && !symptom.test.empty())
      by_message[without_values({.signature = symptom.signature, .kind = symptom.kind})].push_back(at);
  }
  std::vector<std::vector<std::size_t>> sets;
  for (const auto& [message, parts] : by_message) {
    if (state.suspects[parts.front()].symptom != state.suspects[parts.back()].symptom) sets.push_back(parts);
  }
  return sets;
}

Fault describe(SearchState& state, const Suspect& suspect, const Interaction& guess, bool confirmed,
               const FeatureModel& model, const ReducedModel& reduced) {
  Fault fault{.confirmed = confirmed, .symptom = state.verdicts.symptoms[suspect.symptom]};
  const Domain domain = state.domain(suspect);
  name_interaction(fault, smallest_equivalents(state.search, suspect.candidates, guess, domain, most_equivalents + 1),
                   model, reduced);
  if (fault.interaction.empty()) {
    // It shows wherever it can be seen. Any literal that the maskers force may be its real cause.
    std::vector<Interaction> forced;
    for (const Literal literal :
         suspect.candidates.literals(implied_features(state.search, suspect.candidates, domain)))
      forced.push_back({literal});
    fault.equivalents = spell_out(forced, model, reduced);
    fault.equivalents.resize(std::min(fault.equivalents.size(), most_equivalents));
  }
  for (const Interaction& rival : confirmed ? std::vector<Interaction>() : likeliest_rivals(state, suspect, domain)) {
    fault.rivals.push_back(spell_out({&rival, 1}, model, reduced).front());
  }
  for (const Trial* trial : suspect.failing)
    std::ranges::copy(trial->observations, std::back_inserter(fault.observations));
  return fault;
}

}  // namespace

std::vector<Fault> name_faults(SearchState& state, const RepeatPolicy& repeats, const FeatureModel& model,
                               const ReducedModel& reduced) {
  const std::vector<bool> confirmed = find_confirmed(state, repeats);
  std::vector<bool> kept;
  kept.reserve(state.suspects.size());
  for (const Suspect& suspect : state.suspects) kept.push_back(state.is_fault(suspect));
  for (std::size_t at = kept.size(); at-- > 0;) kept[at] = kept[at] && !is_redundant(state, at, kept);

  std::map<std::size_t, Suspect> merged;
  for (const std::vector<std::size_t>& parts : alike_in_several_tests(state, kept)) {
    const bool all_confirmed = std::ranges::all_of(parts, [&](std::size_t part) { return confirmed[part]; });
    std::optional<Suspect> whole = all_confirmed ? as_one_fault(state, parts) : std::nullopt;
    if (!whole) continue;
    for (const std::size_t part : parts) kept[part] = part == parts.front();
    merged.emplace(parts.front(), std::move(*whole));
  }

  std::vector<Fault> faults;
  for (std::size_t at = 0; at < kept.size(); ++at) {
    if (!kept[at]) continue;
    const Suspect& suspect = merged.contains(at) ? merged.at(at) : state.suspects[at];
    const Interaction guess = merged.contains(at) ? suspect.candidates.common_literals() : suspect.best_guess();
    faults.push_back(describe(state, suspect, guess, confirmed[at], model, reduced));
    for (const std::size_t masker : suspect.maskers) {
      if (!kept[masker] || state.suspects[masker].symptom == suspect.symptom) continue;
      faults.back().masked_by.push_back(
          std::count(kept.begin(), kept.begin() + static_cast<std::ptrdiff_t>(masker), true));
    }
  }
  return faults;
}

}  // namespace faultline::isolation
