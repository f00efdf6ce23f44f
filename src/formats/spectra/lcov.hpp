#pragma once

#include <vector>

#include "formats/spectra/coverage_report.hpp"
#include "support/place.hpp"

namespace faultline::formats {

/// The lines of an lcov tracefile: one report for each test name (TN), in the order of their first records.
std::vector<CoverageReport> parse_lcov(const SourceText& source);

}  // namespace faultline::formats
