#pragma once

#include <span>
#include <string_view>

namespace faultline::localization {

/// How many runs failed or passed (f, p) with an element executed or not (e, n). Doubles, since their products
/// overflow integers.
struct RunCounts {
  double ef = 0;
  double ep = 0;
  double nf = 0;
  double np = 0;
};

/// Scores an element; higher is more suspicious, and the score is always finite.
struct SbflFormula {
  std::string_view name;
  double (*score)(const RunCounts&) = nullptr;
};

/// The thirty that Nguyen, Ngo, Nguyen and Vo compare (VarCop, IEEE TSE 48(10)), in their spelling.
std::span<const SbflFormula> sbfl_formulas();

/// Ignores letter case. Throws InputError that lists the choices.
SbflFormula sbfl_formula(std::string_view name);

}  // namespace faultline::localization
