#pragma once

#include "hunt/findings/findings.hpp"
#include "runner/run_history.hpp"

namespace faultline::hunt {

/// Adds an unjudged finding for each set of tests that gave no verdict under the same options.
void add_skipped_tests(const FeatureModel& model, const runner::RunHistory& history, HuntResult& result);

}  // namespace faultline::hunt
