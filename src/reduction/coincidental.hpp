#pragma once

#include <cstddef>

#include "spectra/spectra.hpp"

namespace faultline::reduction {

/// CLUE's last step, before localization: removes each passed test that executes nearly what some failed test of any
/// product does (Jaccard similarity at least 0.8), since it probably ran the bug and missed it. Returns how many.
std::size_t remove_coincidentally_correct(Spectra& spectra);

}  // namespace faultline::reduction
