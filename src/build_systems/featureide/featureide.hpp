#pragma once

#include "build_systems/build_system.hpp"

namespace faultline::build_systems {

BuildSystem featureide_system();

void find_featureide_options(const OptionSearch& search, Draft& draft);

}  // namespace faultline::build_systems
