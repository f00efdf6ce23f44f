#pragma once

#include <nlohmann/json_fwd.hpp>

#include "hunt/findings/findings.hpp"

// What became of the faults that faultline.toml accepts.
namespace faultline::report {

/// A line for each that is gone or could not be checked.
std::string acceptance_summary(const FeatureModel& model, const hunt::HuntResult& result);

nlohmann::ordered_json accepted_faults_json(const FeatureModel& model, std::span<const project::AcceptedFault> faults);

}  // namespace faultline::report
