#include "formats/spectra/jacoco_xml.hpp"

#include <filesystem>

#include "formats/xml_file.hpp"

namespace faultline::formats {

CoverageReport parse_jacoco_xml(const XmlFile& xml) {
  CoverageReport report;
  std::vector<pugi::xml_node> groups{xml.root()};
  while (!groups.empty()) {
    const pugi::xml_node group = groups.back();
    groups.pop_back();
    for (const pugi::xml_node inner : group.children("group")) groups.push_back(inner);
    for (const pugi::xml_node package : group.children("package")) {
      for (const pugi::xml_node file : package.children("sourcefile")) {
        const std::filesystem::path folder = package.attribute("name").value();
        ReportedFile& reported = report.files.emplace_back(ReportedFile{folder / xml.attribute(file, "name").text});
        for (const pugi::xml_node line : file.children("line")) {
          reported.lines.push_back({whole_number(xml, line, "nr"), whole_number(xml, line, "ci") > 0});
        }
      }
    }
  }
  if (report.files.empty()) {
    xml.fail(xml.root(), "the report has no source lines", "compile with debug information, and report with JaCoCo");
  }
  return report;
}

}  // namespace faultline::formats
