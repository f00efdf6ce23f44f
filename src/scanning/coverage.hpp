#pragma once

#include "scanning/hypothesis.hpp"

namespace faultline::scanning {

struct Coverage {
  std::vector<Wish> wishes;
  std::size_t stretches = 0;  ///< of guarded code that some product compiles
  std::size_t stretches_left = 0;
};

/// The replays that it takes for each stretch of guarded code and each doubt to have been compiled, by them or by a
/// build. `broken` says, by unit, where it is known not to compile.
Coverage plan_coverage(const Inquiry& inquiry, std::span<const Condition> broken);

}  // namespace faultline::scanning
