#pragma once

#include "isolation/rounds.hpp"

namespace faultline::testing {

struct PlantedFault {
  Interaction interaction;
  std::string signature = "boom";
};

/// A program whose runs show the first planted fault that they contain.
struct SimulatedProgram {
  FeatureModel model;
  std::vector<PlantedFault> faults;
  /// Overrides the verdict where it returns symptoms.
  std::function<std::optional<std::vector<isolation::Symptom>>(const Configuration&)> meddle;
  isolation::IsolationOptions options;
  isolation::SearchLimits limits;
  isolation::StrategyKind strategy = isolation::StrategyKind::even_odds;
  std::vector<isolation::Observation> observations;

  [[nodiscard]] isolation::Observation run(const Configuration& configuration) const;
  /// The planted faults, the runs and the conclusion, for a failed test to print.
  [[nodiscard]] std::string story(const isolation::Conclusion& conclusion) const;
  /// Runs the given configurations, then whatever the strategy asks for. Fails the test on an invalid request.
  isolation::Conclusion isolate(const Sample& given);
};

}  // namespace faultline::testing
