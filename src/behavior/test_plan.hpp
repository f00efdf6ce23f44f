#pragma once

#include <vector>

#include "behavior/behavior.hpp"

namespace faultline::behavior {

struct PlannedTest {
  ActionTest test;
  RiskSum gain = 0;         ///< the risk that it adds to the tests before it
  std::size_t product = 0;  ///< in the plan's products: one that can run it
};

/// A suite in the order in which to run it, and a few products that together can.
struct TestPlan {
  std::vector<PlannedTest> tests;
  Sample products;  ///< in the order of their first use

  [[nodiscard]] Suite suite() const;
  /// The absolute coverage.
  [[nodiscard]] RiskSum weight() const;
};

/// Each next test is the one that adds the most risk. Tests overlap only in prefixes, and on a tree that choice is
/// optimal: no other n of the tests cover more than the first n. The tests must be valid.
TestPlan prioritize(const Behavior& behavior, const Suite& suite, const Horizon& horizon);

}  // namespace faultline::behavior
