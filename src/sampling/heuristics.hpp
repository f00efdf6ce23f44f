#pragma once

#include <span>
#include <stop_token>

#include "logic/cnf.hpp"

// The samples that Medeiros et al. (2016) compare with t-wise ones, made to respect constraints. "As few as possible"
// means that no more can be left out, not that no product has fewer. No sample repeats a row; a stop leaves it short.
namespace faultline::sampling {

/// For each feature that can have the value, a product in which as few of the others as possible have it too:
/// one-enabled if `selected`, otherwise one-disabled.
Sample one_at_a_time(const Cnf& cnf, std::span<const FeatureId> features, bool selected,
                     const std::stop_token& stop = {});

/// A product with as many of the features as possible, and one with as few.
Sample most_enabled_disabled(const Cnf& cnf, std::span<const FeatureId> features);

/// Up to `count` products that differ in the features. They are random, but not uniformly so.
Sample random_products(const Cnf& cnf, std::span<const FeatureId> features, std::size_t count, std::uint64_t seed,
                       const std::stop_token& stop = {});

}  // namespace faultline::sampling
