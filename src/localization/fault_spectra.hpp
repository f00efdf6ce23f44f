#pragma once

#include "spectra/spectra.hpp"

namespace faultline::localization {

/// The spectra as if this were the only fault. Tests that failed with another signature are left out: they say nothing
/// of this fault, either way. So are products whose every failure was such a test. A failure without a signature
/// counts for the fault if its product has the interaction.
Spectra spectra_of_fault(const Spectra& spectra, const KnownFault& fault);

}  // namespace faultline::localization
