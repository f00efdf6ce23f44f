#pragma once

#include <optional>

#include "localization/ranking.hpp"
#include "localization/sbfl.hpp"
#include "localization/statement_slicer.hpp"

namespace faultline::localization {

/// The default method: for each statement the natural logarithm of the probability that it is the faulty one, by
/// Bayes' rule. The verdicts give the likelihood; the interaction, the sources and the stacks give the prior. If the
/// spectra know exactly one fault its interaction is used, otherwise what the failing products share. A formula
/// replaces the likelihood. Some test must have failed.
Scored combined_scores(const Spectra& spectra, const std::optional<SbflFormula>& formula, const SlicerOf& slicer_of);

}  // namespace faultline::localization
