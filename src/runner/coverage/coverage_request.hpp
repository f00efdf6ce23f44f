#pragma once

#include <set>
#include <string>

#include "store/run.hpp"
#include "support/error.hpp"

namespace faultline::runner {

/// A run whose configuration is worth building again with coverage.
struct CoverageRequest {
  const store::Run* run = nullptr;
  /// Tests that fail elsewhere and that it does not list, to be tried on it all the same.
  std::set<std::string> unlisted;
  bool is_sanitized = false;  ///< by AddressSanitizer; only the tests that failed are run then
};

struct Measurement {
  std::string spectra;  ///< as a line of JSON: of the one product, or of none if it cannot be built
  std::size_t tests = 0;
  std::vector<Notice> warnings;
};

/// Its name in the spectra.
inline std::string product_name(const CoverageRequest& request) {
  return "run-" + std::to_string(request.run->id) + (request.is_sanitized ? "-sanitized" : "");
}

}  // namespace faultline::runner
