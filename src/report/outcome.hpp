#pragma once

#include "runner/progress.hpp"

namespace faultline::report {

/// "passed 12 tests", or the first signature.
std::string outcome_text(const runner::RunOutcome& outcome);

/// Such as "Testing a sample of 12 configurations".
std::string stage_text(const runner::Stage& stage);

}  // namespace faultline::report
