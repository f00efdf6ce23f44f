#pragma once

#include <vector>

#include "model/literal.hpp"

namespace faultline::localization {

/// What a ranking rests on besides the spectra.
struct Evidence {
  bool sources = false;
  bool stack = false;
  Interaction interaction;  ///< empty if none was used, or several were
};

struct Scored {
  std::vector<double> scores;  ///< by statement
  Evidence evidence;
};

}  // namespace faultline::localization
