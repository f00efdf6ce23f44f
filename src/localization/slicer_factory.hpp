#pragma once

#include "localization/statement_slicer.hpp"

namespace faultline::localization {

/// Fits `read_source_files`.
using ReadSources = std::function<std::vector<SourceText>(const SourcePaths&, const Warn&)>;

/// Parses each distinct text once, so keep the result for all products and versions. Files that end in ".i" or ".ii"
/// are taken as the output of `cc -E`. Gives only the first few warnings. Several threads may call the result at once.
SlicerOf slicers_from(ReadSources read, Warn warn);

}  // namespace faultline::localization
