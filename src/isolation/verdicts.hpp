#pragma once

#include <map>
#include <span>

#include "isolation/build_steps.hpp"
#include "isolation/strategy.hpp"

namespace faultline::isolation {

/// All that is known of one configuration. Symptoms go by their position in `Verdicts::symptoms`.
struct Trial {
  Configuration configuration;  ///< of the reduced model
  std::vector<std::size_t> observations;
  Bits shown;    ///< in most runs that looked
  Bits checked;  ///< looked for, with a majority either way
  Bits reached;  ///< the actions that print it are known to have run, so nothing masked it
  Bits tried;    ///< checked, or out of reach in this product, so that another run would tell nothing new
  std::size_t runs = 0;
  std::size_t lead = 0;  ///< by how many runs the closest vote was won; 0 for hearsay
  bool tied = false;
};

/// The observations, with repeated runs put to a vote. It points into them.
struct Verdicts {
  std::span<const Observation> observations;
  std::vector<Symptom> symptoms;                  ///< in order of first appearance
  std::vector<std::vector<std::size_t>> numbers;  ///< for each symptom of each observation, its position in `symptoms`
  BuildSteps steps;
  std::vector<Trial> trials;  ///< in order of first appearance
  std::map<Configuration, std::size_t> trial_of;
  std::vector<FlakyConfiguration> flaky;
  std::vector<std::size_t> flaky_products;  ///< by symptom: in how many it came and went
  /// Repeats disagree so often that a majority means little; the symptoms concerned then count as never shown.
  bool erratic = false;

  [[nodiscard]] const Trial* find(const Configuration& configuration) const;
  /// The symptom as the runs of the trial worded it.
  [[nodiscard]] std::vector<Symptom> sightings(const Trial& trial, std::size_t symptom) const;
};

/// With `one_fault`, signatures are not told apart.
Verdicts count_votes(std::span<const Observation> observations, const ReducedModel& reduced, const OptionWords& options,
                     bool one_fault);

}  // namespace faultline::isolation
