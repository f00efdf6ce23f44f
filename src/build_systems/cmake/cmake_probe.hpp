#pragma once

#include "build_systems/cmake/cmake_trace.hpp"
#include "build_systems/options/option_search.hpp"

namespace faultline::build_systems {

/// One run of CMake's configure step.
struct CMakeProbe {
  toolchain::Step step;
  std::vector<CMakeOption> declared;  ///< from its trace, so wrapper macros hide none
  process::Environment variables;     ///< at the end
};

/// `known` options that are not `given` get their defaults, whatever an earlier probe left in the cache.
CMakeProbe probe_cmake(const OptionSearch& search, const process::Environment& given, const Strings& known);

}  // namespace faultline::build_systems
