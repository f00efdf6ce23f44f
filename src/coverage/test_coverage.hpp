#pragma once

#include <cstdint>
#include <vector>

#include "spectra/spectra.hpp"

namespace faultline::coverage {

/// What one run of a test executed.
struct TestCoverage {
  std::vector<std::uint32_t> covered;  ///< indexes into the statements of its build
  /// Where it crashed, threw or ran out of time, innermost first: only lines of the project, those of tests included.
  std::vector<FileLine> stack;
};

}  // namespace faultline::coverage
