#pragma once

#include "hunt/findings/findings.hpp"

namespace faultline::report {

/// Something that a hunt has not tested. Both are sentences.
struct Gap {
  std::string what;
  std::string next;  ///< what the user can do about it
};

/// Empty if the hunt has tested all that it set out to.
std::vector<Gap> gaps_of(const FeatureModel& model, const hunt::HuntResult& result);

}  // namespace faultline::report
