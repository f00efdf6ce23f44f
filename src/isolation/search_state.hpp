#pragma once

#include "isolation/suspects.hpp"
#include "logic/product_search.hpp"

namespace faultline::isolation {

/// Literals that every product of a query must have: guards that keep other faults out.
using Domain = std::vector<Literal>;

/// What the steps that choose the next tests share. All of it is in terms of the reduced model.
struct SearchState {
  const Verdicts& verdicts;
  std::vector<Suspect> suspects;
  ProductSearch& search;
  Random random;
  Sample pending;                     ///< chosen for this round already
  std::map<std::string, Bits> reach;  ///< as in the options

  /// False for the products that cannot be judged, which are traced only to be avoided.
  [[nodiscard]] bool is_fault(const Suspect& suspect) const { return verdicts.symptoms[suspect.symptom].judged; }
  /// Whether a run of the configuration could tell anything new about the suspect.
  [[nodiscard]] bool is_untried(const Suspect& suspect, const Configuration& configuration) const;

  /// The part of the products in which `masker` is taken to hide `suspect`, if any.
  [[nodiscard]] std::optional<Interaction> masked_region(const Suspect& masker, const Suspect& suspect) const;
  /// The products in which no other fault masks the suspect.
  Domain domain(const Suspect& suspect);
  /// The same without the products whose runs have told nothing of it, and without the suspects that were to blame.
  Domain reachable_domain(const Suspect& suspect);
  /// How many runs that were meant to show the suspect have told nothing of it lately.
  std::size_t wasted_runs(const Suspect& suspect);
  /// Where to look for tests: there, and then also among those suspects. None once too many runs were wasted.
  std::vector<Domain> testable_domains(const Suspect& suspect);
};

/// The literals of both.
std::vector<Literal> joined(std::vector<Literal> first, std::span<const Literal> second);

}  // namespace faultline::isolation
