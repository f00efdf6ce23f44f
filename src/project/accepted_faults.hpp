#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/configuration.hpp"
#include "model/feature_model.hpp"

namespace faultline::project {

class SettingsTable;

/// An [[accept]] of faultline.toml: a fault that is known, and does not fail a hunt.
struct AcceptedFault {
  Interaction interaction;
  std::string test;       ///< if given, the fault must fail this test
  std::string signature;  ///< if given, the fault's signature must contain it
  std::string reason;
  std::size_t line = 0;
};

std::vector<AcceptedFault> read_accepted_faults(const SettingsTable& top, const FeatureModel& model);

/// Whether an entry covers this failure of the test in the configuration. An empty test stands for the build.
bool is_accepted(std::span<const AcceptedFault> accepted, const Configuration& configuration, const std::string& test,
                 const std::string& signature);

}  // namespace faultline::project
