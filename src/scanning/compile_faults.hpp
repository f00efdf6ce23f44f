#pragma once

#include "scanning/hypothesis.hpp"

namespace faultline::scanning {

struct CompileFaults {
  std::vector<Hypothesis> hypotheses;
  std::vector<Condition> broken;  ///< by unit: where it is known not to compile
  /// Products with an error that nothing explains. Builds have to isolate it.
  std::map<std::string, Configuration> unexplained;
  std::size_t stretches = 0;  ///< of guarded code that some product compiles
  std::size_t stretches_left = 0;
};

/// Replays each doubt and each stretch of guarded code that no build has compiled, and finds the condition of each
/// error.
CompileFaults find_compile_faults(const Inquiry& inquiry);

}  // namespace faultline::scanning
