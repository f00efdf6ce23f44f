#pragma once

#include <optional>
#include <vector>

#include "localization/sbfl.hpp"
#include "spectra/spectra.hpp"

namespace faultline::localization {

/// By statement: the logarithm, up to a constant, of how well it explains the verdicts if it is faulty. A failed test
/// also counts as executing the statements on its stack, which coverage tools miss when a block is left abruptly. With
/// a formula, the likelihood falls with the statement's rank under that formula. Some test must have failed.
std::vector<double> log_likelihoods(const Spectra& spectra, const std::optional<SbflFormula>& formula);

}  // namespace faultline::localization
