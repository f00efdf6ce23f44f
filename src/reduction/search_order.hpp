#pragma once

#include <cstdint>

#include "reduction/suites.hpp"

namespace faultline::reduction {

/// The default order: always the test with the best chance of a first failure per second, builds included, given
/// that all before it passed. Entries identical to an earlier one come last.
EntryOrder search_order(const Suites& suites, std::uint64_t seed);

}  // namespace faultline::reduction
