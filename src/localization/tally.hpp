#pragma once

#include <cstdint>
#include <vector>

#include "localization/sbfl_formula.hpp"
#include "spectra/spectra.hpp"

namespace faultline::localization {

/// For each element, how many failed and passed runs execute it.
class SpectrumTally {
 public:
  explicit SpectrumTally(std::size_t element_count) : failed_(element_count), passed_(element_count) {}

  /// One run; `executed` is a StatementSet or Bits.
  template <typename Set>
  void add(const Set& executed, bool passed) {
    std::vector<std::uint32_t>& counts = passed ? passed_ : failed_;
    executed.for_each([&](std::size_t element) { ++counts[element]; });
    ++(passed ? passed_runs_ : failed_runs_);
  }

  void add_tests(const Product& product) {
    for (const TestRun& test : product.tests) add(test.covers, test.passed);
  }

  [[nodiscard]] RunCounts counts(std::size_t element) const {
    const double ef = failed_[element];
    const double ep = passed_[element];
    return {ef, ep, failed_runs_ - ef, passed_runs_ - ep};
  }

  [[nodiscard]] std::vector<double> scores(const SbflFormula& formula) const {
    std::vector<double> all(failed_.size());
    for (std::size_t element = 0; element < all.size(); ++element) all[element] = formula.score(counts(element));
    return all;
  }

 private:
  std::vector<std::uint32_t> failed_;
  std::vector<std::uint32_t> passed_;
  double failed_runs_ = 0;
  double passed_runs_ = 0;
};

}  // namespace faultline::localization
