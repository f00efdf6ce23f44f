#pragma once

#include "isolation/search_state.hpp"

namespace faultline::isolation {

struct InformativeTest {
  Configuration configuration;
  double bits = 0;  ///< the information expected from it, given that the pending tests are run too
};

/// Searches for the product whose verdict is nearest to even odds, summed over the `open` suspects.
InformativeTest most_informative(SearchState& state, std::span<const Suspect* const> open);

}  // namespace faultline::isolation
