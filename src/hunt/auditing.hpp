#pragma once

#include "hunt/witnesses.hpp"
#include "localization/statement_slicer.hpp"

namespace faultline {

/// Finds the witnesses that pass although they contain a fault, and from them what each fault needs only in order to
/// be seen. A borrowed test that fails with the fault's signature is proof. Otherwise it takes the audit's judgement,
/// and a reason why the product's tests could not have seen the fault.
void audit_witnesses(const Spectra& spectra, std::span<const Witness> witnesses,
                     const localization::SlicerOf& slicer_of, std::uint64_t seed, HuntResult& result);

/// Drops the failures of borrowed tests that show none of the faults: those tests do not fit their product.
void drop_misfits(Spectra& spectra, std::span<const Witness> witnesses, std::span<const Finding> faults);

}  // namespace faultline
