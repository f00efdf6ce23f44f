#pragma once

#include "formats/fts/fts_builder.hpp"

// A notation to type by hand:
//
//   start idle
//   idle -> paid: pay  if Coins && !Free  risk 10
//   paid -> idle       # silent
namespace faultline::formats {

TransitionSystem parse_fts_text(const SourceText& source, const FindFeature& find_feature, const Warn& warn);
std::string fts_text(const FeatureModel& model, const TransitionSystem& system);

/// A state's or an action's name, in quotes unless it is a plain word. Throws InputError if no quotes can hold it.
std::string fts_name(const std::string& name);

}  // namespace faultline::formats
