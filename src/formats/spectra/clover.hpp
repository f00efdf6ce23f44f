#pragma once

#include <vector>

#include "formats/spectra/coverage_report.hpp"
#include "spectra/spectra.hpp"

namespace faultline::formats {

class XmlFile;

/// The statement and method lines of a Clover report, without those of its tests.
CoverageReport parse_clover(const XmlFile& xml);

/// A line of a composed product, and the statement of a feature that it came from.
struct FeatureLine {
  FileLine composed;
  std::string feature_class;  ///< "Feature.Class"
  std::size_t feature_line = 0;
};

/// The lines of one of the benchmark's aggregated Clover reports that have a `featureClass`.
std::vector<FeatureLine> parse_clover_feature_lines(const XmlFile& xml);

}  // namespace faultline::formats
