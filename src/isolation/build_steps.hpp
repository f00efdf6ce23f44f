#pragma once

#include "isolation/messages.hpp"

namespace faultline::isolation {

/// Which compiles and links print each symptom, and which of them a failure can keep from running.
class BuildSteps {
 public:
  BuildSteps() = default;
  BuildSteps(std::span<const Observation> observations, const NumberedSymptoms& symptoms);

  /// Whether some action is known to print the symptom.
  [[nodiscard]] bool knows(std::size_t symptom) const { return printed_by_[symptom].any(); }
  /// For a known symptom and a run with actions: whether it got to all that print the symptom and that its product has.
  [[nodiscard]] bool reached(std::size_t observation, std::size_t symptom) const;
  /// For two known symptoms: whether the first can keep an action that prints the second from running.
  [[nodiscard]] bool may_stop(std::size_t masker, std::size_t symptom) const;

 private:
  [[nodiscard]] Bits stopped_by(const Bits& failing) const;

  // Only the actions that ever printed a symptom are numbered.
  std::vector<Bits> printed_by_;  ///< by symptom
  std::vector<Bits> stops_;       ///< by action
  std::vector<Bits> cut_off_;     ///< by observation: those that did not run, perhaps because of a failure
};

}  // namespace faultline::isolation
