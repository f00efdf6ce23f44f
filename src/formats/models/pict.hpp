#pragma once

#include "model/feature_model.hpp"
#include "support/error.hpp"

namespace faultline::formats {

/// A model of Microsoft's PICT. Each parameter is an abstract feature with an alternative of "Parameter=value"
/// features. As in PICT, no product has two values marked '~'. Aliases, weights and sub-models are passed over.
FeatureModel parse_pict(const SourceText& source, const Warn& warn = {});

}  // namespace faultline::formats
