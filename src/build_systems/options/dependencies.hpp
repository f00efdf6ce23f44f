// Where a configure step is slow, options are turned on together, and only a failure is traced to one of them.
#pragma once

#include "build_systems/options/draft.hpp"
#include "build_systems/options/option_search.hpp"
#include "project/variables.hpp"

namespace faultline::build_systems {

struct Attempt {
  toolchain::Step step;
  Strings overridden;  ///< features that were selected, and that the step has turned off
};

/// Runs the configure step with the literals, by the project's own names of their features.
using Configure = std::function<Attempt(const std::vector<project::PlainSetting>& settings)>;

/// A flag `-lNAME` that only `changed` has, and whose library is neither installed nor the project's; else empty.
std::string missing_library(const OptionSearch& search, const Outline& usual, const Outline& changed);

/// Pins off each feature that needs something which is not installed.
void pin_missing_dependencies(const OptionSearch& search, const Configure& configure, Draft& draft);

}  // namespace faultline::build_systems
