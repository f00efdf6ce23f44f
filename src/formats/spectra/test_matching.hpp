#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/spectra/junit_verdicts.hpp"
#include "spectra/spectra.hpp"
#include "support/error.hpp"

namespace faultline::formats {

/// What one coverage report says of a test.
struct CoveredTest {
  std::string name;
  StatementSet covers;
  std::optional<bool> passed;  ///< if known without a JUnit report
};

/// Gives the product its tests and its verdict. Names match in full ("suite.name") or, where that is unambiguous, by
/// the test's own name or with the bare class; punctuation is ignored, since lcov turns it into underscores. A
/// method's name stands for all its runs. Tests without a verdict or without coverage are left out with a warning, but
/// any failure makes the product fail.
void match_tests(Product& product, const std::vector<CoveredTest>& covered,
                 const std::vector<ReportedVerdict>& verdicts, const Warn& warn);

}  // namespace faultline::formats
