#pragma once

#include <cstdint>
#include <vector>

#include "reduction/suites.hpp"

namespace faultline::reduction {

/// How hard a test tries a hypothesis: at 1, it reveals that bug every second time.
struct Exposure {
  std::uint32_t hypothesis;
  float strength;
};

/// Where a bug may be, and which tests would show it. A hypothesis is one of:
///  - this version of this function is wrong;
///  - it is wrong for tests that use this word, such as a field, a literal or `assertFalse`;
///  - this test fails: always, or with this literal or pair of literals (where the code does not tell);
///  - this test fails again, as in an earlier hunt.
struct Hypotheses {
  std::vector<double> priors;
  std::vector<std::vector<Exposure>> exposures;  ///< for each entry; never empty
};

Hypotheses form_hypotheses(const Suites& suites, std::uint64_t seed);

}  // namespace faultline::reduction
