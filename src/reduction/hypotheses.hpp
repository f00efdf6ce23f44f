#pragma once

#include <cstdint>
#include <vector>

#include "reduction/suites.hpp"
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

/// How likely a test is to reveal the bug of a hypothesis. A strength of 1 stands for a chance of one half.
struct Exposure {
  std::uint32_t hypothesis;
  float strength;
};

/// Where a bug may be, and which tests would show it. A hypothesis is one of:
///  - this version of this function is wrong;
///  - it is wrong for tests that use this word, such as a field, a literal or `assertFalse`;
///  - this test fails: always, or with this literal or pair of literals (where the code does not tell);
///  - this test fails again, as in an earlier hunt.
struct Hypotheses {
  std::vector<double> priors;
  std::vector<std::vector<Exposure>> exposures;  ///< for each entry; never empty
};

Hypotheses form_hypotheses(const Suites& suites, std::uint64_t seed);

}  // namespace faultline::reduction
