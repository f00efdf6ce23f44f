#pragma once

#include "hunt/locate/coverage_requests.hpp"
#include "localization/statement_slicer.hpp"
#include "runner/coverage/coverage_request.hpp"

namespace faultline::hunt {

/// Finds the measured products that pass although they contain a fault, and from them what each fault needs only in
/// order to be seen. An unlisted test that fails with the fault's signature is proof. Otherwise it takes the audit's
/// judgement, and a reason why the product's tests could not have seen the fault.
void audit_measured_products(const Spectra& spectra, std::span<const runner::CoverageRequest> requests,
                             const localization::SlicerOf& slicer_of, std::uint64_t seed, HuntResult& result);

/// Drops the failures of unlisted tests that show none of the faults: such a test was not made for that product.
void drop_unrelated_failures(Spectra& spectra, std::span<const runner::CoverageRequest> requests,
                             std::span<const Finding> faults);

}  // namespace faultline::hunt
