#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "model/random.hpp"
#include "reduction/clustering.hpp"
#include "reduction/suites.hpp"

namespace faultline::reduction {

enum class OrderMethod { search, clue, random, similarity };

/// Ignores letter case; `search` is called "default". Throws InputError that lists the choices.
OrderMethod order_method(std::string_view name);

struct OrderOptions {
  OrderMethod method = OrderMethod::search;
  ClusterOptions clustering;  ///< for `clue`
  std::uint64_t seed = default_seed;
};

struct ScheduledTest {
  std::size_t entry = 0;
  /// An earlier one has the same name, test and reachable code, so this one should end as that does.
  bool repeats = false;
};

/// Every entry once, first to run first.
std::vector<ScheduledTest> order_tests(const Suites& suites, const OrderOptions& options = {});

EntryOrder random_order(const Suites& suites, std::uint64_t seed);

/// Whole suites, after Al-Hajjaji et al.: first the product with the most features, then always the one farthest,
/// by Hamming distance, from its nearest among those taken.
EntryOrder similarity_order(const Suites& suites);

}  // namespace faultline::reduction
