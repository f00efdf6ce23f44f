#pragma once

// Finds few products that together have many conditions, since each product costs a replay, a survey or a build.

#include "logic/condition_solver.hpp"

namespace faultline::scanning {

/// Conditions that must hold together.
using Demand = std::vector<Condition>;

struct Pack {
  Configuration product;
  std::vector<std::size_t> demands;  ///< those that it meets, by position
};

/// Each product has all of `always`, and is otherwise like `leaning`. A demand that none can meet is in no pack.
std::vector<Pack> pack_demands(ConditionSolver& solver, std::span<const Demand> demands, const Demand& always,
                               const Configuration& leaning);

}  // namespace faultline::scanning
