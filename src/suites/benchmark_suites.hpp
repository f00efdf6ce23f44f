#pragma once

#include <filesystem>

#include "reduction/suites.hpp"
#include "source/parsing/parser.hpp"

namespace faultline::suites {

/// The tests of a benchmark version folder, from its sources alone: no verdict or coverage is read. A file that
/// cannot be read costs only itself. Throws InputError if it is no such folder.
reduction::Suites read_benchmark_suites(const std::filesystem::path& folder, source::SourceParser& parser,
                                        const Warn& warn);

}  // namespace faultline::suites
