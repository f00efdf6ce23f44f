#pragma once

#include <memory>

#include "isolation/strategy.hpp"

namespace faultline::isolation {

/// Keeps the faults in `options.explained` out of the search: `inner` sees one symptom for each, which it does not
/// trace, and they are added to its conclusion.
std::unique_ptr<Strategy> around_explained_faults(std::unique_ptr<Strategy> inner, const FeatureModel& model,
                                                  const ReducedModel& reduced, const IsolationOptions& options);

}  // namespace faultline::isolation
