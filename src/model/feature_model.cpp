#include "model/feature_model.hpp"

#include <fmt/core.h>

#include <utility>

#include "support/error.hpp"
#include "support/wording.hpp"

namespace faultline {

FeatureId FeatureModel::add(Feature feature) {
  const FeatureId id = feature_at(features_.size());
  by_name_.emplace(feature.name, id);
  features_.push_back(std::move(feature));
  return id;
}

std::optional<FeatureId> FeatureModel::find(std::string_view name) const {
  const auto found = by_name_.find(std::string(name));
  if (found == by_name_.end()) return std::nullopt;
  return found->second;
}

FeatureId FeatureModel::require(std::string_view name, const Place& place) const {
  if (const auto feature = find(name)) return *feature;
  std::vector<std::string> names;
  names.reserve(features_.size());
  for (const Feature& feature : features_) names.push_back(feature.name);
  throw InputError(place, fmt::format("unknown feature '{}'", name),
                   did_you_mean(name, names, "correct the name, or add the feature to the model"));
}

}  // namespace faultline
