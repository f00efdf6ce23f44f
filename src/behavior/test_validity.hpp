#pragma once

#include <optional>
#include <string>
#include <vector>

#include "behavior/behavior.hpp"

namespace faultline::behavior {

/// The step of a test at which no product is left.
struct Impasse {
  std::size_t step = 0;  ///< counted from 0
  std::string cause;     ///< may have several lines
  std::string fix;
};

/// Nothing for a valid test: one that some product can run to its end.
std::optional<Impasse> find_impasse(const Behavior& behavior, const ActionTest& test);

/// Transitions, silent ones too, by which the product runs the test. Nothing if it cannot. This uses no set of
/// products, so any thread may call it.
std::optional<std::vector<std::size_t>> find_path(const TransitionSystem& system, const ActionTest& test,
                                                  const Configuration& product);

}  // namespace faultline::behavior
