#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "evaluation/evaluate.hpp"

namespace faultline::evaluation {

/// What was caught, then how well it was explained, then the bugs for which tests are missing.
std::string evaluation_summary(const FeatureModel& model, const Evaluation& evaluation);

/// docs/methods/evaluate.md lists the fields.
nlohmann::ordered_json evaluation_json(const FeatureModel& model, const Evaluation& evaluation);

}  // namespace faultline::evaluation
