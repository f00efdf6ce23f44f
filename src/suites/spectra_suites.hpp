#pragma once

#include "reduction/suites.hpp"
#include "source/parsing/parser.hpp"
#include "spectra/spectra.hpp"

namespace faultline::suites {

/// The tests that the spectra name, with their sources where the spectra say where those are. Each product's come
/// in the order of their names, and nothing is taken from verdicts or coverage, so an order can be scored on them.
reduction::Suites suites_of_spectra(const Spectra& spectra, source::SourceParser& parser, const Warn& warn);

}  // namespace faultline::suites
