// A fault is one conjunction, but a reader wants one entry for each thing to mend. No test can tell whether two
// conjunctions come from one mistake, so they are joined on signs that rarely mislead: the same place in the source,
// the same message under related options, or symbols that name the same module. A wrong join hides nothing, since each
// fault keeps its own interaction and message.
#include "isolation/causes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <numeric>

#include "isolation/messages.hpp"
#include "model/distinct.hpp"
#include "model/notation.hpp"
#include "support/wording.hpp"

namespace faultline::isolation {
namespace {

Interaction shared_literals(const Interaction& a, const Interaction& b) {
  Interaction shared;
  std::ranges::set_intersection(a, b, std::back_inserter(shared));
  return shared;
}

bool is_nested(const Interaction& a, const Interaction& b) {
  return std::ranges::includes(a, b) || std::ranges::includes(b, a);
}

bool share_a_feature(const Interaction& a, const Interaction& b) {
  return std::ranges::any_of(
      a, [&](Literal literal) { return std::ranges::count(b, literal.feature(), &Literal::feature) > 0; });
}

/// As in A || B, A && (B || C), or A && !B || !A && B. A && B and C && D are more likely two mistakes.
bool look_like_branches(const Interaction& a, const Interaction& b) {
  return (a.size() <= 1 && b.size() <= 1) || is_nested(a, b) || share_a_feature(a, b);
}

bool is_source_line(const std::string& site) {
  const std::size_t colon = site.find_last_not_of("0123456789");
  return colon != std::string::npos && colon + 1 < site.size() && site[colon] == ':';
}

bool are_symbols_of_one_module(const Fault& a, const Fault& b, const FeatureModel& model) {
  constexpr std::size_t shortest_name = 3;
  const std::string first = lower_case(a.symptom.site);
  const std::string second = lower_case(b.symptom.site);
  if (first.empty() || second.empty() || is_source_line(first) || is_source_line(second)) return false;
  if (is_nested(a.interaction, b.interaction) && first.substr(0, shortest_name) == second.substr(0, shortest_name))
    return true;
  return std::ranges::any_of(shared_literals(a.interaction, b.interaction), [&](Literal literal) {
    const std::string module = last_part(model[literal.feature()].name);
    return module.size() >= shortest_name && first.find(module) != std::string::npos &&
           second.find(module) != std::string::npos;
  });
}

bool has_message(const Fault& fault, const Symptom& wanted) {
  const std::string message = without_values(wanted).signature;
  const auto is_it = [&](const Symptom& each) { return without_values(each).signature == message; };
  return is_it(fault.symptom) || std::ranges::any_of(fault.companions, is_it);
}

bool are_wordings_of_one_check(const Fault& a, const Fault& b) {
  constexpr std::size_t fewest_shared_words = 4;
  return a.symptom.test == b.symptom.test && a.symptom.site == b.symptom.site &&
         words_around_one_change(a.symptom, b.symptom) >= fewest_shared_words &&
         !shared_literals(a.interaction, b.interaction).empty();
}

bool share_a_cause(const Fault& a, const Fault& b, bool related, const FeatureModel& model) {
  if (a.symptom.kind != b.symptom.kind) return false;
  const bool one_line = is_source_line(a.symptom.site) && a.symptom.site == b.symptom.site;
  if (one_line || has_message(a, b.symptom) || has_message(b, a.symptom)) return related;
  return are_symbols_of_one_module(a, b, model) || are_wordings_of_one_check(a, b);
}

/// Applies "A || A && B is A" and "A && B || A && !B && C is A && B || A && C" until neither fits.
void simplify(std::vector<Interaction>& terms) {
  for (bool changed = true; changed;) {
    changed = false;
    sort_distinct(terms);
    for (const Interaction& narrow : std::vector(terms)) {
      changed |= std::erase_if(terms, [&](const Interaction& term) {
                   return term != narrow && std::ranges::includes(term, narrow);
                 }) > 0;
    }
    for (Interaction& term : terms) {
      for (const Interaction& other : terms) {
        Interaction extra;
        std::ranges::set_difference(other, term, std::back_inserter(extra));
        if (extra.size() == 1) changed |= std::erase(term, !extra.front()) > 0;
      }
    }
  }
}

/// The operands of an "and". Several deselected options are put under one negation.
std::vector<std::string> factors_of(const FeatureModel& model, const Interaction& term) {
  std::vector<std::string> factors;
  std::vector<std::string> deselected;
  for (const Literal literal : term)
    (literal.selected() ? factors : deselected).push_back(model[literal.feature()].name);
  if (deselected.size() == 1) factors.push_back("!" + deselected.front());
  if (deselected.size() > 1) factors.push_back(fmt::format("!({})", fmt::join(deselected, " || ")));
  return factors;
}

}  // namespace

void number_causes(std::span<Fault> faults, std::span<const Interaction> implied, const FeatureModel& model) {
  std::vector<std::size_t> labels(faults.size());
  std::iota(labels.begin(), labels.end(), 0);
  for (std::size_t at = 0; at < faults.size(); ++at) {
    for (std::size_t earlier = 0; earlier < at; ++earlier) {
      const bool related = look_like_branches(faults[earlier].interaction, faults[at].interaction) ||
                           share_a_feature(implied[earlier], implied[at]);
      if (labels[at] != labels[earlier] && share_a_cause(faults[earlier], faults[at], related, model))
        std::ranges::replace(labels, std::size_t{labels[at]}, std::size_t{labels[earlier]});
    }
  }
  std::map<std::size_t, std::size_t> numbers;
  for (std::size_t at = 0; at < faults.size(); ++at)
    faults[at].cause = numbers.try_emplace(labels[at], numbers.size()).first->second;
}

void absorb_fault(std::vector<Fault>& faults, std::size_t part, std::size_t whole) {
  Fault& kept = faults[whole];
  kept.companions.push_back(faults[part].symptom);
  std::ranges::copy(faults[part].companions, std::back_inserter(kept.companions));
  std::set<std::size_t> runs(kept.observations.begin(), kept.observations.end());
  runs.insert(faults[part].observations.begin(), faults[part].observations.end());
  kept.observations.assign(runs.begin(), runs.end());
  for (std::size_t at = 0; at < faults.size(); ++at) {
    std::set<std::size_t> maskers;
    for (std::size_t masker : faults[at].masked_by) {
      if (masker == part) masker = whole;
      if (masker != at) maskers.insert(masker - (masker > part ? 1 : 0));
    }
    faults[at].masked_by.assign(maskers.begin(), maskers.end());
  }
  faults.erase(faults.begin() + static_cast<std::ptrdiff_t>(part));
}

std::string joined_text(const FeatureModel& model, std::vector<Interaction> interactions) {
  simplify(interactions);
  Interaction common = interactions.front();
  for (const Interaction& term : interactions) common = shared_literals(common, term);
  std::vector<std::string> factors = factors_of(model, common);
  if (interactions.size() > 1) {
    std::vector<std::string> branches;
    for (Interaction& term : interactions) {
      std::erase_if(term, [&](Literal literal) { return std::ranges::binary_search(common, literal); });
      const std::vector<std::string> own = factors_of(model, term);
      branches.push_back(own.size() == 1 ? own.front() : fmt::format("({})", fmt::join(own, " && ")));
    }
    const std::string choice = fmt::format("{}", fmt::join(branches, " || "));
    factors.push_back(factors.empty() ? choice : "(" + choice + ")");
  }
  return factors.empty() ? to_text(model, common) : fmt::format("{}", fmt::join(factors, " && "));
}

}  // namespace faultline::isolation
