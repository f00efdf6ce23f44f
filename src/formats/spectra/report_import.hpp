#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "spectra/spectra.hpp"
#include "support/error.hpp"

namespace faultline::formats {

struct ImportOptions {
  /// The project's folder. If given, reported paths become relative to it, and files outside it are left out.
  std::filesystem::path sources;
  /// The tests' files or folders, relative to the project. Their lines are not statements.
  std::vector<std::string> tests;
};

/// One version from other tools' reports. Each folder is a product, unless folders inside it have a features.txt: then
/// each of those is. docs/methods/import.md says how coverage and verdicts are matched.
Spectra import_reports(std::span<const std::filesystem::path> folders, const ImportOptions& options, const Warn& warn);

}  // namespace faultline::formats
