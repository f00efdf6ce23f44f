#pragma once

#include <optional>
#include <set>

#include "model/feature_model.hpp"

namespace faultline::hunt {

/// The features of the options that the changed lines of a build file name, or the conditionals around them. Nothing if
/// some change is under no option. A change that only adds comments, or files with these names, touches none.
std::optional<std::vector<FeatureId>> touched_options(const FeatureModel& model, std::string_view before,
                                                      std::string_view now, const std::set<std::string>& new_sources);

}  // namespace faultline::hunt
