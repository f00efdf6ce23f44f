#pragma once

#include "model/formula.hpp"

// Formulas without constants or needless nesting inside, so that a person can read the constraints.
namespace faultline::build_systems::folded {

Formula all(std::vector<Formula> operands);
Formula any(std::vector<Formula> operands);
Formula negation(Formula operand);
Formula implies(Formula premise, Formula conclusion);
/// "Not this", as an implication where that reads better.
Formula never(const Formula& formula);
Formula any_of(std::span<const FeatureId> features);

}  // namespace faultline::build_systems::folded
