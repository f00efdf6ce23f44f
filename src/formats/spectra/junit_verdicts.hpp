#pragma once

#include <string>
#include <vector>

#include "spectra/spectra.hpp"

namespace faultline::formats {

class XmlFile;

struct ReportedVerdict {
  enum class Outcome { passed, failed, skipped };

  std::string suite;  ///< the `classname`; empty if that only repeats the name, as CTest's does
  std::string name;
  Outcome outcome = Outcome::passed;
  std::vector<FileLine> stack;  ///< the places that its failure's text names, in order
};

/// The test cases of a JUnit XML report, as JUnit, Surefire, CTest, GoogleTest, Catch2 and pytest write them.
std::vector<ReportedVerdict> parse_junit_verdicts(const XmlFile& xml);

}  // namespace faultline::formats
