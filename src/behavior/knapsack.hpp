#pragma once

#include "behavior/test_tree.hpp"

namespace faultline::behavior {

struct WeightedSuite {
  Suite suite;
  RiskSum weight = 0;
};

/// The heaviest suite of at most `steps` steps among the prefixes of the tree. Exact, in time and memory of the
/// tree's size times the steps.
WeightedSuite pack_steps(const TestTree& candidates, std::size_t steps);

}  // namespace faultline::behavior
