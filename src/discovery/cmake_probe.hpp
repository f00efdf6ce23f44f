#pragma once

#include "discovery/cmake_trace.hpp"
#include "discovery/finders.hpp"

namespace faultline {

/// One run of CMake's configure step.
struct CMakeProbe {
  Step step;
  std::vector<CMakeOption> declared;  ///< from its trace, so wrapper macros hide none
  process::Environment variables;     ///< at the end
};

/// `known` options that are not `given` get their defaults, whatever an earlier probe left in the cache.
CMakeProbe probe_cmake(const OptionSearch& search, const process::Environment& given, const Strings& known);

}  // namespace faultline
