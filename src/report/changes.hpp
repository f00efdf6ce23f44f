#pragma once

#include <nlohmann/json_fwd.hpp>

#include "hunt/findings/findings.hpp"

// What a hunt with `--since` says of the changes.
namespace faultline::report {

/// Whole sentences, a line each.
std::string changes_summary(const FeatureModel& model, const hunt::HuntResult& result);

/// Null without `--since`.
nlohmann::ordered_json changes_json(const FeatureModel& model, const hunt::HuntResult& result);

}  // namespace faultline::report
