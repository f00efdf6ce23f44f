#pragma once

#include "model/feature_model.hpp"

namespace faultline::formats {

class XmlFile;

/// A <featureModel> or <extendedFeatureModel>. Attributes, descriptions and layout are passed over.
FeatureModel parse_featureide_model(const XmlFile& xml);

std::string featureide_model_xml(const FeatureModel& model);

}  // namespace faultline::formats
