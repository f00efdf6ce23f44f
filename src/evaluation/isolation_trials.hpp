#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "evaluation/measured_build.hpp"
#include "isolation/strategy.hpp"

namespace faultline::evaluation {

struct IsolationTrial {
  std::size_t tested = 0;                ///< configurations beyond the sample
  std::vector<isolation::Fault> faults;  ///< more than one if the test fails under several interactions
};

/// Isolates seeded bugs for real, as a hunt would. A configuration that is built for one bug serves all others.
class IsolationTrials {
 public:
  IsolationTrials(ProjectCopy& project, std::uint64_t seed);

  /// Starts from the version's verdicts, and follows the test that fails in most products.
  IsolationTrial isolate(const Spectra& version, const MutantSet& bugs);

 private:
  struct ExtraBuild {
    build_systems::BuildContext context;
    std::optional<std::vector<std::string>> tests;  ///< nothing if it cannot be built
  };

  const ExtraBuild& build(const Configuration& configuration);
  std::vector<isolation::Symptom> observe(const Configuration& configuration, const std::string& test,
                                          const MutantSet& bugs);

  ProjectCopy* project_;
  std::uint64_t seed_;
  ReducedModel reduced_;
  std::map<Configuration, ExtraBuild> builds_;
};

}  // namespace faultline::evaluation
