#pragma once

#include <cstdint>

#include "reduction/suites.hpp"

namespace faultline::reduction {

EntryOrder random_order(const Suites& suites, std::uint64_t seed);

/// Whole suites, after Al-Hajjaji et al.: first the product with the most features, then always the one farthest,
/// by Hamming distance, from its nearest among those taken.
EntryOrder similarity_order(const Suites& suites);

}  // namespace faultline::reduction
