#pragma once

#include <string_view>
#include <vector>

#include "localization/statement_slicer.hpp"

namespace faultline::localization {

/// What the sources of the failing products say about one statement. Nearness is 1 / (1 + dependences between).
/// The initial values are those of a statement of which nothing is known.
struct SourceClues {
  double in_slice = 0.5;    ///< the share of the failed tests that execute it whose failure depends on it
  double near_failure = 0;  ///< its mean nearness to those failures
  double near_decided = 0;  ///< its mean nearness after the executed code whose presence the interaction decides
  double near_crash = 0;    ///< the sum of its squared nearness to the failures that have a stack
  std::size_t operators = 1;
  bool header = false;
};

/// By statement; empty if no failing product has sources. Of many failing products and failed tests it takes an
/// evenly spread few.
std::vector<SourceClues> source_clues(const Spectra& spectra, const Bits& decided, const SlicerOf& slicer_of);

/// In a line of C, C++ or Java, outside its literals and comments.
std::size_t count_operators(std::string_view line);

}  // namespace faultline::localization
