#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "logic/cnf.hpp"

namespace faultline::sampling {

/// Counts of interactions: sets of `strength` literals of different features, core and dead ones included.
struct InteractionCoverage {
  std::uint64_t coverable = 0;       ///< those that some product has
  std::uint64_t covered = 0;         ///< those that some row has
  std::vector<Interaction> missing;  ///< the first coverable ones that no row has

  [[nodiscard]] bool complete() const { return covered == coverable; }
};

/// Shares none of the sampler's data structures, so that it can check it. A strength above the number of features means
/// all of them together. A row that breaks the clauses covers those of its interactions that some product has too;
/// leave it out if it is to cover nothing. `known_products` cover nothing, but spare the search for what is coverable.
/// Throws UnfinishedError at once if counting would take hours.
InteractionCoverage measure_coverage(const Cnf& cnf, std::span<const FeatureId> features, std::size_t strength,
                                     const Sample& sample, std::size_t most_missing = 10,
                                     const Sample& known_products = {});

}  // namespace faultline::sampling
