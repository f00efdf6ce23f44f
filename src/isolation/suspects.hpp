#pragma once

#include "isolation/belief.hpp"
#include "isolation/grouping.hpp"

namespace faultline::isolation {

/// A fault in the making: failures with one symptom that one interaction can explain.
struct Suspect {
  std::size_t symptom = 0;
  std::vector<std::size_t> companions;  ///< symptoms that have come and gone with it so far
  Trials failing;
  Trials clear;  ///< they would have shown the symptom, and did not
  Candidates candidates;
  std::optional<std::size_t> most;  ///< the size given, unless the verdicts have ruled it out
  std::shared_ptr<const Belief> belief;
  /// Suspects in whose products this one cannot be seen: those that may stop a run first, and earlier ones with the
  /// same symptom.
  std::vector<std::size_t> maskers;
  std::vector<Interaction> hidden_in;  ///< the explained faults that may stop a run first
  bool shares_symptom = false;
  bool is_established = false;  ///< it shares its symptom, and its failures are too many to be grouped by chance

  [[nodiscard]] const Interaction& best_guess() const { return belief->favourites().front().interaction; }
  /// One minimal candidate has nearly all the belief, so that it is time to confirm rather than to search.
  [[nodiscard]] bool is_settled() const { return belief->favourites().front().share >= 0.9; }
};

/// Explains the verdicts by as few faults as it can. The suspects point into them.
std::vector<Suspect> find_suspects(const Verdicts& verdicts, BeliefCache& beliefs, const IsolationOptions& options,
                                   const ReducedModel& reduced);

}  // namespace faultline::isolation
