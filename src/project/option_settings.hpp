#pragma once

#include "model/feature_model.hpp"
#include "project/mapping.hpp"
#include "project/settings_table.hpp"

// The tables [options] and [feature.NAME] of faultline.toml.
namespace faultline::project {

/// The model with the pins and constraints, and without the ignored features and the rules that name them. Throws
/// InputError at the entry that leaves no product.
FeatureModel apply_options(const SettingsTable& table, FeatureModel model);

/// `whole` is the model before `apply_options`: the table of an ignored feature does nothing.
Mappings read_mappings(const SettingsTable& table, const FeatureModel& whole, const FeatureModel& model);

/// The keys `default` of those tables.
Interaction read_defaults(const SettingsTable& table, const FeatureModel& model);

/// The key `needs` of [test], without the ignored features.
Interaction read_needs(const SettingsTable& table, const FeatureModel& whole, const FeatureModel& model);

}  // namespace faultline::project
