#pragma once

#include <string>
#include <vector>

#include "source/parsing/unit.hpp"

namespace faultline::source {

/// Something in a text that could not be read.
struct SyntaxProblem {
  SourceLine line;
  std::string message;
};

/// Finds the classes, functions and variables of a text. Adds at most one problem of each kind.
Unit read_unit(Language language, const MappedText& text, std::vector<SyntaxProblem>& problems);

}  // namespace faultline::source
