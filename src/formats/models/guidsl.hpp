#pragma once

#include <string>

#include "model/feature_model.hpp"

namespace faultline::formats {

/// Batory's grammar notation, as FeatureIDE reads it: features with children are abstract, unless the file starts with
/// //NoAbstractFeatures.
FeatureModel parse_guidsl(const SourceText& source);

/// The names must be identifiers.
std::string guidsl_text(const FeatureModel& model);

}  // namespace faultline::formats
