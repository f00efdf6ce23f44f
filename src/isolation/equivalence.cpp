// Constraints make different conjunctions hold in exactly the same products, and no test can tell those apart. SAT
// queries either find a product on which two candidates disagree, or prove that there is none. Among equivalent ones,
// the smallest and most concrete is reported.
#include "isolation/equivalence.hpp"

#include <algorithm>
#include <tuple>

#include "isolation/search_state.hpp"

namespace faultline::isolation {
namespace {

/// The common literals are the largest candidate. So all candidates are equivalent exactly if no product lacks a
/// common literal and yet has one from each difference: one query, whatever their number.
std::optional<Configuration> separate_any_size(ProductSearch& search, const Candidates& candidates,
                                               const Domain& domain) {
  std::vector<Clause> clauses{negated(candidates.common_literals())};
  for (const Bits& difference : candidates.differences) clauses.push_back(candidates.literals(difference));
  return search.satisfy(domain, clauses, Configuration(~candidates.anchor.bits()));
}

std::optional<Configuration> separate_up_to(ProductSearch& search, const Candidates& candidates, std::size_t most,
                                            const Domain& domain) {
  const Interaction common = candidates.common_literals();
  std::optional<Interaction> first;
  std::optional<Configuration> found;
  candidates.for_each_minimal(most, [&](const Interaction& candidate) {
    if (!first) first = candidate;
    // With room to spare, it is still a candidate with any common literal added.
    found = search.counterexample(joined(domain, candidate), candidate.size() < most ? common : *first);
    if (!found) found = search.counterexample(joined(domain, *first), candidate);
    return !found;
  });
  return found;
}

}  // namespace

std::optional<Configuration> separate(ProductSearch& search, const Candidates& candidates,
                                      std::optional<std::size_t> most, const Domain& domain) {
  return most ? separate_up_to(search, candidates, *most, domain) : separate_any_size(search, candidates, domain);
}

Bits implied_features(ProductSearch& search, const Candidates& candidates, const std::vector<Literal>& premises) {
  Bits implied = candidates.common;
  while (const auto product = search.counterexample(premises, candidates.literals(implied))) {
    implied -= differing(candidates.anchor, *product, implied);
  }
  return implied;
}

std::vector<Interaction> smallest_equivalents(ProductSearch& search, Candidates candidates, const Interaction& guess,
                                              const Domain& domain, std::size_t limit) {
  // An equivalent is made of literals that the guess implies, and implies the guess in turn. Each product that
  // refutes the second is one more difference to meet.
  candidates.common = implied_features(search, candidates, joined(domain, guess));
  std::vector<Interaction> found;
  for (std::size_t size = 0; found.empty() && size <= guess.size();) {
    std::optional<Configuration> refutation;
    candidates.for_each_minimal(size, [&](const Interaction& candidate) {
      refutation = search.counterexample(joined(domain, candidate), guess);
      found.push_back(candidate);
      return !refutation && found.size() < limit;
    });
    if (refutation) {
      candidates.differences.push_back(differing(candidates.anchor, *refutation, candidates.common));
      found.clear();
    } else {
      ++size;
    }
  }
  return found;
}

std::vector<Interaction> spell_out(std::span<const Interaction> reduced_interactions, const FeatureModel& model,
                                   const ReducedModel& reduced) {
  const auto keep_best = [&](std::vector<Interaction>& interactions) {
    std::ranges::stable_sort(interactions, {}, [&](const Interaction& interaction) {
      return std::tuple(std::ranges::count_if(interaction, [&](Literal l) { return model[l.feature()].abstract; }),
                        std::ranges::count(interaction, false, &Literal::selected));
    });
    interactions.resize(std::min(interactions.size(), most_equivalents + 1));
  };
  std::vector<Interaction> all;
  for (const Interaction& interaction : reduced_interactions) {
    std::vector<Interaction> spellings{{}};
    for (const Literal literal : interaction) {
      std::vector<Interaction> longer;
      for (const Interaction& start : spellings) {
        for (const Literal member : reduced.members(literal)) longer.emplace_back(start).push_back(member);
      }
      keep_best(spellings = std::move(longer));
    }
    all.insert(all.end(), spellings.begin(), spellings.end());
  }
  keep_best(all);
  for (Interaction& interaction : all) std::ranges::sort(interaction);
  return all;
}

void name_interaction(Fault& fault, std::span<const Interaction> reduced_interactions, const FeatureModel& model,
                      const ReducedModel& reduced) {
  fault.equivalents = spell_out(reduced_interactions, model, reduced);
  fault.interaction = fault.equivalents.front();
  fault.equivalents.erase(fault.equivalents.begin());
}

}  // namespace faultline::isolation
