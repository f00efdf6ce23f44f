#pragma once

#include "build_systems/build_system.hpp"

namespace faultline::build_systems {

/// Compiles every C and C++ file, and links a program for each `main`.
BuildSystem plain_c_system();

}  // namespace faultline::build_systems
