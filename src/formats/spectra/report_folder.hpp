#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/spectra/coverage_report.hpp"
#include "formats/spectra/junit_verdicts.hpp"
#include "support/error.hpp"

namespace faultline::formats {

/// The file in a product's folder of reports that lists its selected features.
inline constexpr std::string_view selection_file = "features.txt";

/// One test's coverage, with the file it came from.
struct FoundCoverage {
  std::filesystem::path path;
  CoverageReport report;       ///< named after the file, if the report names no test
  std::optional<bool> passed;  ///< from a folder called "passed" or "failed" on the way to the file
};

/// Reads the lcov, JaCoCo, Clover and JUnit reports at any depth of a folder, telling them apart by their content.
/// Coverage goes to `visit` file by file. A damaged or foreign report gets a warning, and the rest is still read.
std::vector<ReportedVerdict> read_report_folder(const std::filesystem::path& folder,
                                                const std::function<void(const FoundCoverage&)>& visit,
                                                const Warn& warn);

}  // namespace faultline::formats
