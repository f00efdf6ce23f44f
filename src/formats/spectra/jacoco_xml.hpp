#pragma once

#include "formats/spectra/coverage_report.hpp"

namespace faultline::formats {

class XmlFile;

/// The lines of a JaCoCo XML report. A file is named by its package's folders, as in "bank/Account.java".
CoverageReport parse_jacoco_xml(const XmlFile& xml);

}  // namespace faultline::formats
