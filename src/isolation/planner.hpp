#pragma once

#include "isolation/strategy.hpp"

namespace faultline::isolation {

/// The default strategy: any number of faults of any size, with masking, flakiness and unjudgeable products.
std::unique_ptr<Strategy> make_even_odds_strategy(const FeatureModel& model, const ReducedModel& reduced,
                                                  const IsolationOptions& options);

}  // namespace faultline::isolation
