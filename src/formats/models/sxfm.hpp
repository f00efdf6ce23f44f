#pragma once

#include "model/feature_model.hpp"

namespace faultline::formats {

class XmlFile;

/// SPLOT's <feature_model>. A feature is called by its display name where no other has it, and else by its id.
FeatureModel parse_sxfm(const XmlFile& xml);

std::string sxfm_xml(const FeatureModel& model);

}  // namespace faultline::formats
