#pragma once

#include "reduction/clustering.hpp"
#include "reduction/embedding.hpp"

namespace faultline::reduction {

/// Vo and Nguyen, "CLUE: A Clustering-Based Test Reduction Approach for Software Product Lines" (2024): visits the
/// clusters in turn, and takes from each the entry whose product has the most combinations of features.
EntryOrder clue_order(const Suites& suites, const Embedding& embedding, const ClusterOptions& options,
                      std::uint64_t seed);

}  // namespace faultline::reduction
