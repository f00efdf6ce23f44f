#pragma once

#include <filesystem>

#include "model/feature_model.hpp"
#include "model/transition_system.hpp"

namespace faultline::formats {

/// A sample of products with a column `amount`, or a table with the columns `feature` and `probability`.
Production read_production(const std::filesystem::path& path, const FeatureModel& model);

}  // namespace faultline::formats
