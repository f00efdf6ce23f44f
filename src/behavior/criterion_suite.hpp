#pragma once

#include "behavior/criteria.hpp"

namespace faultline::behavior {

/// Tests that visit every feasible state, transition or pair. Each walks on to the nearest part not yet visited, for up
/// to k actions; only a part that lies further from the start gets a longer test. For paths, every valid sequence of up
/// to k actions that cannot go on. It ends early, once the tests have more than `most_steps` steps.
Suite cover_criterion(const Behavior& behavior, Criterion criterion, std::size_t k, std::size_t most_steps);

}  // namespace faultline::behavior
