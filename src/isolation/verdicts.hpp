#pragma once

#include <map>
#include <span>

#include "isolation/strategy.hpp"

namespace faultline::isolation {

/// All that is known of one configuration. Symptoms go by their position in `Verdicts::symptoms`.
struct Trial {
  Configuration configuration;  ///< of the reduced model
  std::vector<std::size_t> observations;
  Bits shown;    ///< in most runs that looked
  Bits checked;  ///< looked for, with a majority either way
  Bits tried;    ///< checked, or out of reach in this product, so that another run would tell nothing new
  std::size_t runs = 0;
  std::size_t lead = 0;  ///< by how many runs the closest vote was won; 0 for hearsay
  bool tied = false;
};

/// The observations, with repeated runs put to a vote.
struct Verdicts {
  std::vector<Symptom> symptoms;                  ///< in order of first appearance
  std::vector<std::set<std::string>> printed_by;  ///< for each symptom, the actions known to print it
  std::vector<Trial> trials;                      ///< in order of first appearance
  std::map<Configuration, std::size_t> trial_of;
  std::vector<FlakyConfiguration> flaky;
  /// Repeats disagree so often that a majority means little; the symptoms concerned then count as never shown.
  bool erratic = false;

  [[nodiscard]] const Trial* find(const Configuration& configuration) const;
};

/// With `one_fault`, signatures are not told apart.
Verdicts count_votes(std::span<const Observation> observations, const ReducedModel& reduced, bool one_fault);

}  // namespace faultline::isolation
