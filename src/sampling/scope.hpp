#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "model/feature_model.hpp"

namespace faultline::sampling {

/// Which features' interactions a sample is to cover.
enum class Scope : std::uint8_t {
  concrete,  ///< those that are not abstract
  all,
  leaves,  ///< those without children
};

/// Throws InputError that lists the choices.
Scope scope_named(std::string_view name);

/// In the model's order.
std::vector<FeatureId> features_to_cover(const FeatureModel& model, Scope scope);

}  // namespace faultline::sampling
