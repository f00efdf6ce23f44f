#pragma once

#include "formats/fts/fts_builder.hpp"

// The XML of VIBeS, with risks as further attributes of a transition.
namespace faultline::formats {

TransitionSystem parse_fts_xml(SourceText source, const FindFeature& find_feature, const Warn& warn);
std::string fts_xml(const FeatureModel& model, const TransitionSystem& system);

}  // namespace faultline::formats
