#pragma once

#include <vector>

#include "localization/sbfl_formula.hpp"
#include "spectra/spectra.hpp"

// The baselines of the VarCop paper. Each gives a score to every statement, candidate or not.
namespace faultline::localization {

/// Treats the product line as one program: a test of a product that lacks a statement does not execute it.
std::vector<double> sbfl_scores(const Spectra& spectra, const SbflFormula& formula);

/// After Arrieta et al.: products are the runs, and a statement has the score of its "Feature.Class", or of its file.
std::vector<double> feature_scores(const Spectra& spectra, const SbflFormula& formula);

}  // namespace faultline::localization
