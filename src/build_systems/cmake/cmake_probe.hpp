#pragma once

#include "build_systems/cmake/cmake_trace.hpp"
#include "build_systems/options/option_search.hpp"
#include "build_systems/options/outline.hpp"

namespace faultline::build_systems {

/// One run of CMake's configure step.
struct CMakeProbe : CMakeTrace {
  toolchain::Step step;
  process::Environment variables;  ///< at the end
  Outline outline;
};

/// Runs configure steps in the search's scratch folder. They share the answers of CMake's checks.
class CMakeProber {
 public:
  explicit CMakeProber(const OptionSearch& search);

  /// `known` options that are not `given` get their defaults, whatever an earlier probe left in the cache.
  CMakeProbe probe(const process::Environment& given, const Strings& known);
  /// Later probes start from the cache as it is now, so that none sees what another has found.
  void keep_cache();

 private:
  const OptionSearch& search_;
  bool with_ninja_;
  bool traces_as_json_;
  std::string cache_;
};

}  // namespace faultline::build_systems
