#pragma once

#include "isolation/strategy.hpp"

namespace faultline::isolation {

/// Tells `inner` that no test fails in a product that lacks one of `options.test_needs`, so that it builds none to find
/// that out. Keeps a reference to `reduced`.
std::unique_ptr<Strategy> knowing_absent_tests(std::unique_ptr<Strategy> inner, const ReducedModel& reduced,
                                               const IsolationOptions& options);

}  // namespace faultline::isolation
