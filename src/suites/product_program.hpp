#pragma once

#include "source/program.hpp"
#include "spectra/spectra.hpp"

namespace faultline::suites {

/// Reads and parses the code and the tests. Files are named with their root; ".i" and ".ii" count as preprocessed.
source::Program read_program(const SourcePaths& paths, source::SourceParser& parser, const Warn& warn);

}  // namespace faultline::suites
