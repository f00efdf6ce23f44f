#pragma once

#include <vector>

#include "behavior/supertest.hpp"

namespace faultline::behavior {

struct UntestedSequence {
  std::vector<ActionId> actions;
  RiskSum weight = 0;
};

/// The heaviest sequences within the horizon that no test starts with, each ending in another action.
std::vector<UntestedSequence> riskiest_untested(const Behavior& behavior, const Supertest& tested,
                                                const Horizon& horizon, std::size_t count);

}  // namespace faultline::behavior
