#pragma once

#include <string>

#include "model/feature_model.hpp"
#include "model/random.hpp"

// Models small enough to check an algorithm against every product.
namespace faultline::testing {

Formula random_formula(Random& random, std::size_t feature_count, std::size_t depth);

/// A tree of features F0, F1, ... with every kind of group, and up to three constraints. It may be void.
FeatureModel random_model(Random& random, std::size_t feature_count);

/// Features F0, F1, ... with no rules.
FeatureModel free_model(std::size_t feature_count);

/// Tries every selection, without a solver.
Sample all_products(const FeatureModel& model);

/// Reads "A !B".
Interaction literals(const FeatureModel& model, const std::string& text);

/// The configuration that selects the features in "A B".
Configuration selecting(const FeatureModel& model, const std::string& text);

}  // namespace faultline::testing
