// Turns the suspects into the faults that are reported. Nothing is tested here: each claim is checked against the
// verdicts and the model, so that a search that was cut short says no more than it knows.
#include "isolation/conclusion.hpp"

#include <algorithm>

#include "isolation/causes.hpp"
#include "isolation/equivalence.hpp"
#include "isolation/probes.hpp"
#include "isolation/refutation.hpp"
#include "model/distinct.hpp"

namespace faultline::isolation {
namespace {

/// A suspect may leave out the products of a masker only if that masker is confirmed too. Maskers may depend on each
/// other, so all start as confirmed. Whenever one turns out not to be, the others are checked again in its products.
std::vector<bool> find_confirmed(SearchState& state, const RepeatPolicy& repeats) {
  const Trials contradictions = repeats.contradictions();
  std::vector<bool> confirmed;
  confirmed.reserve(state.suspects.size());
  for (std::size_t at = 0; at < state.suspects.size(); ++at) {
    const Suspect& suspect = state.suspects[at];
    confirmed.push_back(state.is_fault(suspect) && contradictions.empty() && repeats.behind(suspect).empty() &&
                        (suspect.most || !probe_overlap(state, at)));
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t at = 0; at < confirmed.size(); ++at) {
      if (!confirmed[at]) continue;
      Suspect suspect = state.suspects[at];
      std::erase_if(suspect.maskers, [&](std::size_t masker) { return !confirmed[masker]; });
      if (!separate(state.search, suspect.candidates, suspect.most, state.domain(suspect)) &&
          (suspect.most || has_withstood_refutation(state, suspect)))
        continue;
      confirmed[at] = false;
      changed = true;
    }
  }
  return confirmed;
}

/// Whether others with its symptom that are kept explain all the failures of the suspect.
bool is_redundant(const SearchState& state, std::size_t at, const std::vector<bool>& kept) {
  const Suspect& suspect = state.suspects[at];
  Trials unexplained = suspect.failing;
  for (std::size_t other = 0; other < kept.size(); ++other) {
    const Suspect& sibling = state.suspects[other];
    if (other == at || !kept[other] || sibling.symptom != suspect.symptom) continue;
    std::erase_if(unexplained, [&](const Trial* trial) { return trial->configuration.contains(sibling.best_guess()); });
  }
  return unexplained.empty();
}

std::vector<Interaction> likeliest_rivals(SearchState& state, const Suspect& suspect, const Domain& domain) {
  constexpr std::size_t most_rivals = 20;
  const Interaction& best = suspect.best_guess();
  std::vector<Interaction> rivals;
  for (const Belief::Favourite& favourite : suspect.belief->favourites()) {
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

/// One bug often shows in one test here and in another there, or in other words, each with options of its own. Such
/// parts are one fault if together they fill the products of a single interaction. This is it, if there is one.
std::optional<Suspect> as_one_fault(SearchState& state, std::span<const std::size_t> parts) {
  Suspect whole = state.suspects[parts.front()];
  for (const std::size_t part : parts.subspan(1)) {
    const Suspect& other = state.suspects[part];
    Trials failing;
    std::ranges::set_union(whole.failing, other.failing, std::back_inserter(failing));
    whole.failing = std::move(failing);
    whole.companions.push_back(other.symptom);
    whole.companions.insert(whole.companions.end(), other.companions.begin(), other.companions.end());
    std::erase_if(whole.maskers, [&](std::size_t masker) { return std::ranges::count(other.maskers, masker) == 0; });
  }
  whole.candidates = {whole.failing.front()->configuration, common_features(whole.failing), {}};
  std::vector<Literal> gap = joined(state.domain(whole), whole.candidates.common_literals());
  for (const std::size_t part : parts) gap.push_back(state.search.forbidding(state.suspects[part].best_guess()));
  if (state.search.find(gap, {}, whole.candidates.anchor)) return std::nullopt;
  return whole;
}

bool is_one_message_in_two_tests(const Symptom& a, const Symptom& b) {
  return !a.test.empty() && !b.test.empty() && a.kind == b.kind &&
         without_values(a).signature == without_values(b).signature;
}

bool differ_in_one_word(const Symptom& a, const Symptom& b) {
  constexpr std::size_t fewest_shared_words = 3;
  return a.test == b.test && a.kind == b.kind && a.site == b.site &&
         words_around_one_change(a, b) >= fewest_shared_words;
}

/// The sets of kept suspects whose symptoms are `alike`, if they have at least `fewest` different ones.
std::vector<std::vector<std::size_t>> sets_of_alike(const SearchState& state, const std::vector<bool>& kept,
                                                    bool (*alike)(const Symptom&, const Symptom&), std::size_t fewest) {
  const auto symptom_of = [&](std::size_t at) { return state.suspects[at].symptom; };
  std::vector<std::vector<std::size_t>> sets;
  for (std::size_t at = 0; at < kept.size(); ++at) {
    if (!kept[at]) continue;
    const auto set = std::ranges::find_if(sets, [&](const std::vector<std::size_t>& parts) {
      const std::size_t first = symptom_of(parts.front());
      return first == symptom_of(at) || alike(state.verdicts.symptoms[first], state.verdicts.symptoms[symptom_of(at)]);
    });
    (set == sets.end() ? sets.emplace_back() : *set).push_back(at);
  }
  std::erase_if(sets, [&](const std::vector<std::size_t>& parts) {
    std::set<std::size_t> symptoms;
    for (const std::size_t part : parts) symptoms.insert(symptom_of(part));
    return symptoms.size() < fewest;
  });
  return sets;
}

/// Joins the confirmed suspects that are parts of one fault. The first part stays in `kept`, and stands for all.
std::map<std::size_t, Suspect> join_parts(SearchState& state, const std::vector<bool>& confirmed,
                                          std::vector<bool>& kept) {
  std::vector<std::vector<std::size_t>> sets = sets_of_alike(state, kept, is_one_message_in_two_tests, 2);
  // Two messages that differ in a word may as well be two checks. Three are one check that quotes something.
  std::ranges::move(sets_of_alike(state, kept, differ_in_one_word, 3), std::back_inserter(sets));
  std::map<std::size_t, Suspect> wholes;
  for (const std::vector<std::size_t>& parts : sets) {
    const auto is_free = [&](std::size_t part) { return confirmed[part] && kept[part] && !wholes.contains(part); };
    std::optional<Suspect> whole = std::ranges::all_of(parts, is_free) ? as_one_fault(state, parts) : std::nullopt;
    if (!whole) continue;
    for (const std::size_t part : parts) kept[part] = part == parts.front();
    wholes.emplace(parts.front(), std::move(*whole));
  }
  return wholes;
}

/// Sets the symptom, the companions and the observations from the runs that showed them.
void add_sightings(Fault& fault, const Verdicts& verdicts, const Trials& failing,
                   std::span<const std::size_t> symptoms) {
  std::set<Symptom> listed;
  for (const std::size_t symptom : symptoms) {
    for (const Trial* trial : failing) {
      for (Symptom& sighting : verdicts.sightings(*trial, symptom)) {
        if (listed.insert(without_values(sighting)).second) fault.companions.push_back(std::move(sighting));
      }
    }
  }
  fault.symptom = fault.companions.front();
  fault.companions.erase(fault.companions.begin());
  for (const Trial* trial : failing) std::ranges::copy(trial->observations, std::back_inserter(fault.observations));
}

std::vector<std::size_t> symptoms_of(const Suspect& suspect) {
  std::vector<std::size_t> symptoms{suspect.symptom};
  symptoms.insert(symptoms.end(), suspect.companions.begin(), suspect.companions.end());
  return symptoms;
}

/// Adds unconfirmed faults for the failures that no interaction in `explained`, by symptom, accounts for. Each has all
/// the literals of its first failure, since nothing is known to be needless.
void add_the_unexplained(std::vector<Fault>& faults, const Verdicts& verdicts,
                         std::span<const std::vector<Interaction>> explained, const FeatureModel& model,
                         const ReducedModel& reduced) {
  std::map<Trials, std::vector<std::size_t>> symptoms_in;
  for (std::size_t symptom = 0; symptom < explained.size(); ++symptom) {
    Trials rest;
    for (const Trial& trial : verdicts.trials) {
      const Configuration& product = verdicts.observations[trial.observations.front()].configuration;
      const auto holds = [&](const Interaction& each) { return product.contains(each); };
      if (trial.shown.test(symptom) && std::ranges::none_of(explained[symptom], holds)) rest.push_back(&trial);
    }
    const Symptom& seen = verdicts.symptoms[symptom];
    if (!rest.empty() && seen.judged && seen.kind != Symptom::Kind::explained) symptoms_in[rest].push_back(symptom);
  }
  for (const auto& [rest, symptoms] : symptoms_in) {
    const Interaction literals = rest.front()->configuration.literals();
    faults.push_back({.interaction = spell_out({&literals, 1}, model, reduced).front()});
    add_sightings(faults.back(), verdicts, rest, symptoms);
  }
}

/// The literals that hold wherever the guess shows, and not merely because its maskers are absent.
Interaction implied_by(SearchState& state, const Suspect& suspect, const Interaction& guess,
                       const ReducedModel& reduced) {
  const Domain domain = state.domain(suspect);
  const Bits features = implied_features(state.search, suspect.candidates, joined(domain, guess)) -
                        implied_features(state.search, suspect.candidates, domain);
  Interaction implied;
  for (const Literal literal : suspect.candidates.literals(features))
    implied = joined(std::move(implied), reduced.members(literal));
  return implied;
}

Fault describe(SearchState& state, const Suspect& suspect, const Interaction& guess, bool confirmed,
               const FeatureModel& model, const ReducedModel& reduced) {
  Fault fault{.confirmed = confirmed};
  add_sightings(fault, state.verdicts, suspect.failing, symptoms_of(suspect));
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

  const std::map<std::size_t, Suspect> merged = join_parts(state, confirmed, kept);

  std::vector<std::vector<Interaction>> explained(state.verdicts.symptoms.size());
  std::vector<Fault> faults;
  std::vector<Interaction> implied;
  for (std::size_t at = 0; at < kept.size(); ++at) {
    if (!kept[at]) continue;
    const Suspect& suspect = merged.contains(at) ? merged.at(at) : state.suspects[at];
    const Interaction guess = merged.contains(at) ? suspect.candidates.common_literals() : suspect.best_guess();
    faults.push_back(describe(state, suspect, guess, confirmed[at], model, reduced));
    if (kept.size() > 1) implied.push_back(implied_by(state, suspect, guess, reduced));
    for (const std::size_t symptom : symptoms_of(suspect)) explained[symptom].push_back(faults.back().interaction);
    for (const std::size_t masker : suspect.maskers) {
      if (!kept[masker] || state.suspects[masker].symptom == suspect.symptom) continue;
      faults.back().masked_by.push_back(
          std::count(kept.begin(), kept.begin() + static_cast<std::ptrdiff_t>(masker), true));
    }
  }
  add_the_unexplained(faults, state.verdicts, explained, model, reduced);
  implied.resize(faults.size());
  number_causes(faults, implied, model);
  return faults;
}

}  // namespace faultline::isolation
