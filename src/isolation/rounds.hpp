#pragma once

#include <functional>

#include "isolation/strategy.hpp"

namespace faultline::isolation {

/// Answers the requests of one round, in any order. Returning none ends the search.
using Answer = std::function<std::vector<Observation>(std::span<const Request>)>;

struct SearchLimits {
  std::size_t jobs = 1;                   ///< requests per round
  std::optional<std::size_t> most_tests;  ///< requests in all
};

/// Asks and tells until the strategy has nothing left to learn or a limit is reached. Adds to `observations`.
Conclusion ask_until_done(Strategy& strategy, std::vector<Observation>& observations, const SearchLimits& limits,
                          const Answer& answer);

}  // namespace faultline::isolation
