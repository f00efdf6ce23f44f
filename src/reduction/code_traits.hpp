#pragma once

#include <cstdint>
#include <vector>

#include "source/function.hpp"

namespace faultline::reduction {

/// What the default order reads from the text of a test or of a function.
struct CodeTraits {
  std::size_t operations = 0;        ///< operators, branches and returns: the places where it can be wrong
  std::vector<double> numbers;       ///< its literals, ascending
  std::vector<std::uint64_t> words;  ///< hashes of the names, literals and minus signs in its body, ascending
};

CodeTraits traits_of(const source::Function& function);

/// Whether a test uses a number other than 0 that is within 1 of one in the code: a boundary value.
bool probes_boundary(const CodeTraits& test, const CodeTraits& code);

}  // namespace faultline::reduction
