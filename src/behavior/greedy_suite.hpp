#pragma once

#include <limits>

#include "behavior/prospects.hpp"
#include "behavior/test_tree.hpp"

namespace faultline::behavior {

/// Growing ends at the first of these that is reached, or when no risk is left.
struct SuiteLimits {
  std::size_t steps = 0;
  std::size_t tests = std::numeric_limits<std::size_t>::max();
  RiskSum weight = std::numeric_limits<RiskSum>::infinity();
};

/// What is scarce.
enum class SuiteCost : std::uint8_t { tests, steps };

/// Keeps adding the branch with the most new risk for its cost, up to `longest` actions from the start. Where tests are
/// the cost, this is optimal.
TestTree grow_greedily(const Prospects& prospects, SuiteCost cost, const SuiteLimits& limits, std::size_t longest);

}  // namespace faultline::behavior
