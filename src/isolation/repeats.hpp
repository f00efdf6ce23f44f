#pragma once

#include "isolation/search_state.hpp"

namespace faultline::isolation {

/// Says which verdicts are worth another run.
class RepeatPolicy {
 public:
  RepeatPolicy(const SearchState& state, const IsolationOptions& options);

  /// Whether another run of the trial is worth having if much depends on it.
  [[nodiscard]] bool is_unsure(const Trial& trial) const;
  /// The failures of a suspect whose symptom is flaky elsewhere, until one of them is sure.
  [[nodiscard]] Trials possible_flukes(const Suspect& suspect) const;
  /// Ties, and the few verdicts that force a symptom to have several faults, as long as they are unsure.
  [[nodiscard]] Trials contradictions() const;
  /// The unsure verdicts without which the suspect would not be confirmed. Few while verdicts seem reliable.
  [[nodiscard]] Trials behind(const Suspect& suspect) const;

 private:
  [[nodiscard]] Trials unsure_among(Trials trials) const;
  [[nodiscard]] Trials surest_last(Trials trials) const;
  [[nodiscard]] Trials conflict(const Trials& failing, const Trials& clear) const;

  const SearchState& state_;
  std::size_t repeats_;
  std::size_t needed_lead_;
};

}  // namespace faultline::isolation
