#include "formats/spectra/clover.hpp"

#include <fmt/core.h>

#include "formats/xml_file.hpp"

namespace faultline::formats {
namespace {

/// PHPUnit puts files directly into the project, Clover into packages.
std::vector<pugi::xml_node> clover_files(const XmlFile& xml) {
  const pugi::xml_node project = xml.root().child("project");
  if (local_name(xml.root()) != "coverage" || !project) {
    xml.fail(xml.root(), "this is not a Clover report", "Clover's XML has <project> inside <coverage>");
  }
  std::vector<pugi::xml_node> files = child_elements(project, "file");
  for (const pugi::xml_node package : project.children("package")) {
    for (const pugi::xml_node file : package.children("file")) files.push_back(file);
  }
  return files;
}

std::string clover_path(const XmlFile& xml, pugi::xml_node file) {
  return xml.attribute(file, file.attribute("path").empty() ? "name" : "path").text;
}

}  // namespace

CoverageReport parse_clover(const XmlFile& xml) {
  CoverageReport report;
  for (const pugi::xml_node file : clover_files(xml)) {
    ReportedFile& reported = report.files.emplace_back(ReportedFile{clover_path(xml, file)});
    for (const pugi::xml_node line : file.children("line")) {
      // Clover's branches have no count, and stand beside a statement of the same line.
      if (line.attribute("count").empty()) continue;
      reported.lines.push_back({whole_number(xml, line, "num"), whole_number(xml, line, "count") > 0});
    }
  }
  return report;
}

std::vector<FeatureLine> parse_clover_feature_lines(const XmlFile& xml) {
  std::vector<FeatureLine> lines;
  for (const pugi::xml_node file : clover_files(xml)) {
    const std::string path = clover_path(xml, file);
    for (const pugi::xml_node line : file.children("line")) {
      const char* feature_class = line.attribute("featureClass").value();
      if (*feature_class == '\0' || line.attribute("count").empty()) continue;
      lines.push_back(
          {{path, whole_number(xml, line, "num")}, feature_class, whole_number(xml, line, "featureLineNum")});
    }
  }
  return lines;
}

}  // namespace faultline::formats
