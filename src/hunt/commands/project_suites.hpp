#pragma once

#include "project/project.hpp"
#include "reduction/order.hpp"
#include "support/error.hpp"

namespace faultline::hunt {

/// For `faultline reduce`: the tests of a hunt's first pairwise sample, from the sources alone.
reduction::Suites read_project_suites(const project::Project& project, const reduction::OrderOptions& options,
                                      const Warn& warn);

}  // namespace faultline::hunt
