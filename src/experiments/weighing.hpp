#pragma once

#include "experiments/cures.hpp"

namespace faultline::experiments {

/// Adds what the mutants have shown to the scores and notes of the lines. Returns the cure of the line that then comes
/// first, if all tests pass with it; else null.
const Cure* weigh_cures(const CureSearch& search, const Cures& found, Suspects& suspects);

/// Whether it takes no code out of the tests' way, and does the passing product no harm.
bool is_repair(const CureSearch& search, const Cures& found, const Cure& cure);

/// What was changed and what was seen, such as "with '<' for '<=', all tests pass".
std::string note_on(const CureSearch& search, const Cures& found, const Cure& cure);

/// What a line gains by a repair.
inline constexpr double weight_of_a_repair = 9;

}  // namespace faultline::experiments
