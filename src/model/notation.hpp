#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/feature_model.hpp"

// How literals, interactions and formulas are shown to the user.
namespace faultline {

/// "Name" or "!Name".
std::string to_text(const FeatureModel& model, Literal literal);

/// "A && !B"; the empty interaction is "every configuration".
std::string to_text(const FeatureModel& model, std::span<const Literal> interaction);

/// In UVL's syntax, so that it can be pasted into a model's constraints.
std::string to_text(const FeatureModel& model, const Formula& formula);

/// With an underscore for each character that UVL allows in no name.
std::string name_for_uvl(const std::string& name);

/// A name as UVL needs it: quoted unless it is a plain word.
std::string uvl_name(const std::string& name);

std::vector<std::string> literal_names(const FeatureModel& model, std::span<const Literal> literals);
std::vector<std::string> selected_names(const FeatureModel& model, const Configuration& configuration);

}  // namespace faultline
