#include "scanning/hypothesis.hpp"

#include <algorithm>

namespace faultline::scanning {

bool Inquiry::has_passed(Condition where) const {
  return std::ranges::any_of(builds,
                             [&](const RealBuild& build) { return build.passed && where.holds_in(build.product); });
}

bool Inquiry::has_compiled(std::size_t unit, Condition where) const {
  return std::ranges::any_of(builds, [&](const RealBuild& build) {
    if (!where.holds_in(build.product) || !sources.present(unit).holds_in(build.product)) return false;
    const auto action = build.actions.find("compile " + sources.rules.units[unit].call.name);
    return build.passed || (action != build.actions.end() && action->second.empty());
  });
}

std::vector<Interaction> Inquiry::terms_of(Condition where, const Demand& within) const {
  constexpr std::size_t most_terms = 24;
  std::vector<Interaction> terms;
  solver.extend_terms(where, within, terms, most_terms);
  return terms;
}

void Inquiry::cover_builds(Hypothesis& hypothesis) const {
  for (const RealBuild& build : builds) {
    const auto covers = [&](const Interaction& term) { return build.product.contains(term); };
    const auto is_its = [&](const toolchain::Diagnostic& error) {
      return hypothesis.errors.contains(identity_of(error));
    };
    if (hypothesis.where.holds_in(build.product) && std::ranges::none_of(hypothesis.terms, covers) &&
        std::ranges::any_of(build.errors, is_its))
      hypothesis.terms.push_back(solver.term_at(hypothesis.where, build.product));
  }
}

std::vector<Condition> Inquiry::neighbours(const Interaction& term, Condition where) {
  std::vector<Condition> all;
  for (std::size_t at = 0; at < term.size(); ++at) {
    Interaction flipped = term;
    flipped[at] = !flipped[at];
    all.push_back(Condition::of(flipped) - where);
  }
  return all;
}

}  // namespace faultline::scanning
