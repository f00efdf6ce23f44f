#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace faultline::formats {

struct ReportedLine {
  std::size_t line = 0;
  bool executed = false;
  std::string checksum;  ///< of the line's text, if the report has one
};

struct ReportedFile {
  std::string file;
  std::vector<ReportedLine> lines;
};

/// What a coverage tool says about one run. A file or a line may come more than once.
struct CoverageReport {
  std::string test;  ///< empty if the report does not name it
  std::vector<ReportedFile> files;
};

}  // namespace faultline::formats
