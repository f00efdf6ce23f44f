#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "spectra/spectra.hpp"
#include "support/error.hpp"

// Spectra as JSON Lines, one version a line. docs/methods/import.md lists the fields.
namespace faultline::formats {

using VisitVersion = std::function<void(LabelledSpectra)>;

/// Reads a file, plain or compressed by xz, or standard input for "-". Only one version is in memory at a time, and
/// never its text. A damaged line goes to `skip` and the rest is still read; what `skip` throws ends the reading.
void read_spectra_lines(const std::filesystem::path& path, const VisitVersion& visit, const Warn& skip);

/// One version, with its line end.
std::string spectra_line(const Spectra& spectra, const std::vector<SeededBug>& bugs = {});

/// Replaces a file with these lines, compressed if its name ends in ".xz".
void write_spectra_lines(const std::filesystem::path& path, std::string_view lines);

}  // namespace faultline::formats
