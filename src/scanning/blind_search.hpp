#pragma once

// Isolates a failure of one unit that the guards do not explain, with a replay for each build.

#include <functional>

#include "scanning/hypothesis.hpp"

namespace faultline::scanning {

struct UnitFailure {
  std::size_t unit = 0;
  Condition bound;  ///< it cannot be elsewhere
  bool needs_object = false;
  std::function<bool(const Replay&)> shows;
};

/// The interactions that have withstood refutation.
std::vector<Interaction> isolate_by_replays(const Inquiry& inquiry, const UnitFailure& failure);

}  // namespace faultline::scanning
