#pragma once

#include <filesystem>
#include <string>

#include "model/feature_model.hpp"

namespace faultline::formats {

/// A sample, a list of selected names or a FeatureIDE configuration, told apart by their content. Abstract and core
/// features that are left out are inferred. Throws InputError for unknown names and partial configurations, but does
/// not check validity.
Sample read_configurations(const std::filesystem::path& path, const FeatureModel& model);

/// The same, and throws InputError with the row and the rule for a configuration that is not a product.
Sample read_products(const std::filesystem::path& path, const FeatureModel& model);

struct TestedSample {
  Sample passing;
  Sample failing;
};

/// A sample of products with a column `verdict` of pass, fail or skip. Skipped rows are left out.
TestedSample read_tested_sample(const std::filesystem::path& path, const FeatureModel& model);

/// A header of all features in model order, and a row of 1 and 0 for each configuration.
std::string sample_csv(const FeatureModel& model, const Sample& sample);

/// What FeatureIDE opens as a configuration.
std::string configuration_xml(const FeatureModel& model, const Configuration& configuration);

}  // namespace faultline::formats
