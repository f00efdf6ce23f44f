#pragma once

#include <filesystem>
#include <string_view>

#include "formats/spectra/spectra_lines.hpp"

namespace faultline::formats {

/// The file in a hunt's state folder that holds its spectra.
inline constexpr std::string_view state_spectra_file = "spectra.jsonl";

/// Reads a SPECTRA argument version by version: JSON Lines (also compressed, or "-" for standard input), a hunt's
/// state folder, a benchmark version folder, or a folder of those. A damaged version or report goes to `warn`, and
/// the rest is still read. Throws InputError if no version could be read. Returns how many had to be left out.
std::size_t open_spectra(const std::filesystem::path& path, const VisitVersion& visit, const Warn& warn);

/// Whether `open_spectra` is the way to read the path, as it is for all but folders of other tools' reports.
bool holds_spectra(const std::filesystem::path& path);

/// Says where the sources of spectra are now. The folder is the version's benchmark folder, holds it, or else is the
/// project in which the statements' files stand.
void attach_sources(Spectra& spectra, const std::filesystem::path& folder, const Warn& warn);

}  // namespace faultline::formats
