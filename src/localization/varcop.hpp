#pragma once

#include <string_view>
#include <vector>

#include "localization/sbfl.hpp"
#include "spectra/spectra.hpp"

// The scores of Nguyen, Ngo, Nguyen and Vo, "A Variability Fault Localization Approach for Software Product Lines"
// (IEEE TSE 48(10)), as their released program computes them.
namespace faultline::localization {

/// How a statement's scores in the failing products become one.
enum class Aggregation { mean, geometric_mean, minimum, maximum, median, mode };

/// Ignores letter case. Throws InputError that lists the choices.
Aggregation aggregation_named(std::string_view name);

struct VarcopOptions {
  double weight = 0.5;    ///< of the test score; the product score has the rest
  bool normalize = true;  ///< whether scores are scaled within each product
  Aggregation aggregation = Aggregation::mean;
};

/// A score for every statement; those of the `isolated` candidates come first. Pass all candidates for no isolation.
std::vector<double> varcop_scores(const Spectra& spectra, const SbflFormula& formula, const Bits& isolated,
                                  const VarcopOptions& options = {});

}  // namespace faultline::localization
