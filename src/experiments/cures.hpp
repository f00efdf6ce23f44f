#pragma once

// Looks for mutants with which the failing tests pass, as MUSE (Moon and others, 2014) and Metallaxis (Papadakis and
// Le Traon, 2015) do. In a library that is tested by round trips, most of those only go around the faulty code, for
// example by never finding a match. So each is judged by what it makes the test leave out, and by how like the passing
// product it makes the test run.

#include "experiments/mutants.hpp"

namespace faultline::experiments {

struct Cure {
  std::size_t mutant = 0;
  Hits hits;              ///< of the first failing test
  bool is_whole = false;  ///< all tests of the failing product pass with it
  enum class InPassing : std::uint8_t { unknown, same, differs, fails } in_passing = InPassing::unknown;
};

struct Cures {
  std::string test;
  std::string obstacle;  ///< why no mutant could be tried
  Hits failing;          ///< of that test without a mutant
  Hits passing;          ///< of that test in the passing product; empty if unknown
  std::vector<Cure> cures;
  std::vector<std::size_t> tried;
};

struct CureSearch {
  const Suspects& suspects;
  std::span<const Probe> probes;
  std::span<const Mutant> mutants;
  Strings failing_tests;
  Strings passing_tests;  ///< of the failing product
};

Cures find_cures(Lab& failing, const CureSearch& search, const std::function<bool()>& may_go_on);

/// A true repair of a fault that needs the option mostly changes nothing without it.
void try_in_passing(Lab& passing, const CureSearch& search, Cures& found);

/// The probes that the test ought to reach, and does not with the cure.
std::size_t count_left_out(const CureSearch& search, const Cures& found, const Cure& cure);

}  // namespace faultline::experiments
