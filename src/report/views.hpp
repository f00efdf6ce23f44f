#pragma once

#include <string>

#include "report/record.hpp"

// The reports, each a view of a hunt's record and defined in the file of its format.
namespace faultline::report {

std::string html_report(const Record& record);
std::string junit_report(const Record& record);
std::string sarif_report(const Record& record);
std::string markdown_report(const Record& record);
/// Workflow commands, which GitHub Actions takes from a step's output.
std::string github_annotations(const Record& record);
/// GitLab's Code Quality report.
std::string code_quality_report(const Record& record);

}  // namespace faultline::report
