#include "localization/fault_spectra.hpp"

namespace faultline::localization {

Spectra spectra_of_fault(const Spectra& spectra, const KnownFault& fault) {
  Spectra own = spectra;
  own.faults = {fault};
  for (Product& product : own.products) {
    // Two faults can share a signature; then only the interaction tells them apart.
    const bool possible = product.configuration.contains(fault.interaction);
    std::erase_if(product.tests, [&](const TestRun& test) {
      const bool other = !test.signature.empty() && !fault.signature.empty() && test.signature != fault.signature;
      return !test.passed && (other || !possible);
    });
  }
  std::erase_if(own.products,
                [](const Product& product) { return product.failed && count_failed_tests(product) == 0; });
  return own;
}

}  // namespace faultline::localization
