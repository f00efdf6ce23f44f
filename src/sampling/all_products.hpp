#pragma once

#include <optional>
#include <span>
#include <stop_token>

#include "logic/cnf.hpp"

namespace faultline::sampling {

/// One product for each way in which products select the features; nothing if there are more than `most`. A stop
/// leaves the list short.
std::optional<Sample> distinct_products(const Cnf& cnf, std::span<const FeatureId> features, std::size_t most,
                                        const std::stop_token& stop = {});

/// How many rows of so many features are of any use, and fit in memory with ease.
std::size_t most_listed_products(std::size_t feature_count);

}  // namespace faultline::sampling
