#pragma once

#include "report/record.hpp"

namespace faultline::report {

/// The lines around the locations, as a list of {file, lines: [[number, text]]}, the best location's file first. A
/// file that cannot be read is left out.
Record source_excerpts(const std::filesystem::path& project, std::span<const localization::Location> locations);

}  // namespace faultline::report
