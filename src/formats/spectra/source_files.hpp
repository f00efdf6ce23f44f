#pragma once

#include <vector>

#include "spectra/spectra.hpp"
#include "support/error.hpp"

namespace faultline::formats {

/// The C, C++, Java and preprocessed (.i, .ii) files of the code and the tests, named as they stand below the root.
/// A file that cannot be read gets a warning.
std::vector<SourceText> read_source_files(const SourcePaths& sources, const Warn& warn);

}  // namespace faultline::formats
