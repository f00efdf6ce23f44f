#pragma once

// A program that overwrites memory mostly crashes much later, and may take its coverage with it. AddressSanitizer stops
// it at the first wrong access.

#include "hunt/findings/findings.hpp"
#include "runner/coverage/coverage_request.hpp"

namespace faultline::hunt {

/// One for each fault whose tests crash, leave no coverage, or fail in other words under further options.
std::vector<runner::CoverageRequest> sanitized_requests(const Spectra& spectra,
                                                        std::span<const runner::CoverageRequest> measured,
                                                        std::span<const Finding> faults);

/// Takes the sanitized products out of the spectra. Where the sanitizer has stopped a test, that run replaces the plain
/// one. Returns what it said, by the line at which it did.
std::map<FileLine, std::string> fold_in_sanitized(Spectra& spectra, std::span<const runner::CoverageRequest> sanitized);

}  // namespace faultline::hunt
