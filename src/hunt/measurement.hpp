#pragma once

#include "coverage/coverage_tools.hpp"
#include "hunt/witnesses.hpp"
#include "spectra/spectra.hpp"
#include "support/temporary_folder.hpp"

namespace faultline {

struct Measurement {
  std::string spectra;  ///< as a line of JSON: of the one product, or of none if it cannot be built
  std::size_t tests = 0;
  std::vector<Notice> warnings;
};

/// Builds witnesses with coverage and runs their tests, on this machine or on a node. Threads may share it.
class Gauge {
 public:
  /// Keeps references to all. The hunt's `state` gets the sources that a build composed, and the `workplace` the build
  /// and its log. The `blank` spectra have no products.
  Gauge(const Project& project, const StateFolder& state, const StateFolder& workplace, const TimeLimits& limits,
        const Spectra& blank);

  /// Throws Stopped.
  [[nodiscard]] Measurement measure(const Witness& witness, const std::stop_token& stop) const;

 private:
  const Project& project_;
  const StateFolder& state_;
  const StateFolder& workplace_;
  const TimeLimits& limits_;
  const Spectra& blank_;
  std::optional<TemporaryFolder> stand_in_;  ///< for a workplace whose path the coverage tools would misread
  coverage::CoverageTools tools_;
};

/// Its name in the spectra.
std::string product_name(const Witness& witness);

}  // namespace faultline
