#include "isolation/conclusion.hpp"

#include <algorithm>

#include "isolation/blame.hpp"
#include "isolation/separation.hpp"

namespace faultline::isolation {
namespace {

/// A suspect is confirmed only within the products that confirmed maskers leave. Maskers may depend on each other,
/// so all start confirmed and those that fall take their shadows with them.
std::vector<bool> find_confirmed(Inquiry& inquiry, const Doubts& doubts) {
  const Trials contradictions = doubts.contradictions();
  std::vector<bool> confirmed;
  confirmed.reserve(inquiry.suspects.size());
  for (const Suspect& suspect : inquiry.suspects) {
    confirmed.push_back(inquiry.is_fault(suspect) && contradictions.empty() && doubts.behind(suspect).empty());
  }
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t at = 0; at < confirmed.size(); ++at) {
      if (!confirmed[at]) continue;
      Suspect suspect = inquiry.suspects[at];
      std::erase_if(suspect.maskers, [&](std::size_t masker) { return !confirmed[masker]; });
      if (!separate(inquiry.search, suspect.candidates, suspect.most, inquiry.domain(suspect))) continue;
      confirmed[at] = false;
      changed = true;
    }
  }
  return confirmed;
}

/// Whether others that are kept explain the suspect: those with its symptom explain all its failures, or one shows in
/// the same runs.
bool is_redundant(const Inquiry& inquiry, std::size_t at, const std::vector<bool>& kept) {
  const Suspect& suspect = inquiry.suspects[at];
  Trials unexplained = suspect.failing;
  for (std::size_t other = 0; other < kept.size(); ++other) {
    const Suspect& rival = inquiry.suspects[other];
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

std::vector<Interaction> likeliest_rivals(Inquiry& inquiry, const Suspect& suspect, const Domain& domain) {
  constexpr std::size_t most_rivals = 20;
  const Interaction& best = suspect.best_guess();
  std::vector<Interaction> rivals;
  for (const Belief::Favourite& favourite : suspect.belief.favourites()) {
    if (rivals.size() == most_rivals) return rivals;
    const Interaction& rival = favourite.interaction;
    if (inquiry.search.counterexample(joined(domain, rival), best) ||
        inquiry.search.counterexample(joined(domain, best), rival))
      rivals.push_back(rival);
  }
  if (suspect.most && best.size() >= *suspect.most) return rivals;
  const Bits optional =
      suspect.candidates.common - implied_features(inquiry.search, suspect.candidates, joined(domain, best));
  for (const Literal extra : suspect.candidates.literals(optional)) {
    if (rivals.size() < most_rivals) rivals.push_back(joined(best, {&extra, 1}));
  }
  return rivals;
}

/// One bug often shows in one test here and in another there, each with options of its own. So faults with one
/// message are one fault if together they fill the products of a single interaction. This is it, if there is one.
std::optional<Suspect> as_one_fault(Inquiry& inquiry, std::span<const std::size_t> parts) {
  Suspect whole = inquiry.suspects[parts.front()];
  for (const std::size_t part : parts.subspan(1)) {
    const Suspect& other = inquiry.suspects[part];
    Trials failing;
    std::ranges::set_union(whole.failing, other.failing, std::back_inserter(failing));
    whole.failing = std::move(failing);
    std::erase_if(whole.maskers, [&](std::size_t masker) { return std::ranges::count(other.maskers, masker) == 0; });
  }
  whole.candidates = {whole.failing.front()->configuration, common_features(whole.failing), {}};
  std::vector<Literal> gap = joined(inquiry.domain(whole), whole.candidates.common_literals());
  for (const std::size_t part : parts) gap.push_back(inquiry.search.forbidding(inquiry.suspects[part].best_guess()));
  if (inquiry.search.find(gap, {}, whole.candidates.anchor)) return std::nullopt;
  return whole;
}

/// The sets of kept suspects that have one message in several tests.
std::vector<std::vector<std::size_t>> alike_in_several_tests(const Inquiry& inquiry, const std::vector<bool>& kept) {
  std::map<Symptom, std::vector<std::size_t>> by_message;
  for (std::size_t at = 0; at < kept.size(); ++at) {
    const Symptom& symptom = inquiry.tally.symptoms[inquiry.suspects[at].symptom];
    if (kept[at] && !symptom.test.empty()) by_message[without_values({symptom.signature})].push_back(at);
  }
  std::vector<std::vector<std::size_t>> sets;
  for (const auto& [message, parts] : by_message) {
    if (inquiry.suspects[parts.front()].symptom != inquiry.suspects[parts.back()].symptom) sets.push_back(parts);
  }
  return sets;
}

Fault describe(Inquiry& inquiry, const Suspect& suspect, const Interaction& guess, bool confirmed,
               const FeatureModel& model, const ReducedModel& reduced) {
  Fault fault{.confirmed = confirmed, .symptom = inquiry.tally.symptoms[suspect.symptom]};
  const Domain domain = inquiry.domain(suspect);
  blame(fault, smallest_equivalents(inquiry.search, suspect.candidates, guess, domain, most_equivalents + 1), model,
        reduced);
  if (fault.interaction.empty()) {
    // It shows wherever it can be seen. Any literal that the maskers force may be its real cause.
    std::vector<Interaction> forced;
    for (const Literal literal :
         suspect.candidates.literals(implied_features(inquiry.search, suspect.candidates, domain)))
      forced.push_back({literal});
    fault.equivalents = spell_out(forced, model, reduced);
    fault.equivalents.resize(std::min(fault.equivalents.size(), most_equivalents));
  }
  for (const Interaction& rival : confirmed ? std::vector<Interaction>() : likeliest_rivals(inquiry, suspect, domain)) {
    fault.rivals.push_back(spell_out({&rival, 1}, model, reduced).front());
  }
  for (const Trial* trial : suspect.failing)
    std::ranges::copy(trial->observations, std::back_inserter(fault.observations));
  return fault;
}

}  // namespace

std::vector<Fault> name_faults(Inquiry& inquiry, const Doubts& doubts, const FeatureModel& model,
                               const ReducedModel& reduced) {
  const std::vector<bool> confirmed = find_confirmed(inquiry, doubts);
  std::vector<bool> kept;
  kept.reserve(inquiry.suspects.size());
  for (const Suspect& suspect : inquiry.suspects) kept.push_back(inquiry.is_fault(suspect));
  for (std::size_t at = kept.size(); at-- > 0;) kept[at] = kept[at] && !is_redundant(inquiry, at, kept);

  std::map<std::size_t, Suspect> merged;
  for (const std::vector<std::size_t>& parts : alike_in_several_tests(inquiry, kept)) {
    const bool all_confirmed = std::ranges::all_of(parts, [&](std::size_t part) { return confirmed[part]; });
    std::optional<Suspect> whole = all_confirmed ? as_one_fault(inquiry, parts) : std::nullopt;
    if (!whole) continue;
    for (const std::size_t part : parts) kept[part] = part == parts.front();
    merged.emplace(parts.front(), std::move(*whole));
  }

  std::vector<Fault> faults;
  for (std::size_t at = 0; at < kept.size(); ++at) {
    if (!kept[at]) continue;
    const Suspect& suspect = merged.contains(at) ? merged.at(at) : inquiry.suspects[at];
    const Interaction guess = merged.contains(at) ? suspect.candidates.common_literals() : suspect.best_guess();
    faults.push_back(describe(inquiry, suspect, guess, confirmed[at], model, reduced));
    for (const std::size_t masker : suspect.maskers) {
      if (!kept[masker] || inquiry.suspects[masker].symptom == suspect.symptom) continue;
      faults.back().masked_by.push_back(
          std::count(kept.begin(), kept.begin() + static_cast<std::ptrdiff_t>(masker), true));
    }
  }
  return faults;
}

}  // namespace faultline::isolation
