#pragma once

#include <vector>

#include "spectra/spectra.hpp"

namespace faultline::localization {

/// The statements that only products with the literal contain. None if every product has the literal, since then
/// the spectra cannot show which statements depend on it.
Bits statements_needing(const Spectra& spectra, Literal literal);

/// A feature's own code: the statements named after it, or else those that need it.
Bits statements_of(const Spectra& spectra, FeatureId feature);

/// By statement: the share of the interaction's literals that it needs in order to be present.
std::vector<double> share_of_literals_needed(const Spectra& spectra, const Interaction& interaction);

}  // namespace faultline::localization
