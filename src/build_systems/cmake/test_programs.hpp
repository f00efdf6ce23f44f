#pragma once

#include "build_systems/build_context.hpp"

namespace faultline::build_systems {

/// The targets that tests run or are given, and that the default target has not made.
Strings unbuilt_test_programs(const BuildContext& context, TimeLimit time_limit);

}  // namespace faultline::build_systems
