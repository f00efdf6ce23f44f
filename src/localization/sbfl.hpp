#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "spectra/spectra.hpp"

namespace faultline::localization {

/// How many runs failed or passed (f, p) with an element executed or not (e, n). Doubles, since their products
/// overflow integers.
struct RunCounts {
  double ef = 0;
  double ep = 0;
  double nf = 0;
  double np = 0;
};

/// Scores an element; higher is more suspicious, and the score is always finite.
struct SbflFormula {
  std::string_view name;
  double (*score)(const RunCounts&) = nullptr;
};

/// The thirty that Nguyen, Ngo, Nguyen and Vo compare (VarCop, IEEE TSE 48(10)), in their spelling.
std::span<const SbflFormula> sbfl_formulas();

/// Ignores letter case. Throws InputError that lists the choices.
SbflFormula sbfl_formula(std::string_view name);

// The baselines of the VarCop paper. Each gives a score to every statement, candidate or not.

/// Treats the product line as one program: a test of a product that lacks a statement does not execute it.
std::vector<double> sbfl_scores(const Spectra& spectra, const SbflFormula& formula);

/// After Arrieta et al.: products are the runs, and a statement has the score of its "Feature.Class", or of its file.
std::vector<double> feature_scores(const Spectra& spectra, const SbflFormula& formula);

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
