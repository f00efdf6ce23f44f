#include "formats/spectra/report_folder.hpp"

#include <algorithm>
#include <set>

#include "formats/spectra/clover.hpp"
#include "formats/spectra/jacoco_xml.hpp"
#include "formats/spectra/lcov.hpp"
#include "formats/xml_file.hpp"
#include "support/folder_listing.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

struct FileReports {
  std::vector<CoverageReport> coverage;
  std::vector<ReportedVerdict> verdicts;
};

FileReports read_report_file(const std::filesystem::path& path) {
  constexpr std::size_t largest_report = std::size_t{1} << 30U;
  SourceText source = read_text(path, largest_report);
  if (!looks_like_xml(source.text)) return {parse_lcov(source)};
  const XmlFile xml(std::move(source));
  const std::string_view root = local_name(xml.root());
  if (root == "testsuite" || root == "testsuites") return {.verdicts = parse_junit_verdicts(xml)};
  if (root == "report") return {{parse_jacoco_xml(xml)}};
  if (root == "coverage" && xml.root().child("project")) return {{parse_clover(xml)}};
  xml.fail(xml.root(), "this is not a JaCoCo, Clover or JUnit report", "write coverage in one of those, or as lcov");
}

/// For a path inside the product's folder. A tool that always writes one file name gets a folder for each test.
std::string test_named_by(const std::filesystem::path& path) {
  std::string name = path.stem().string();
  if (name.ends_with(".coverage")) name = path.stem().stem().string();
  static const std::set<std::string> tools_files{"jacoco", "jacocoTestReport", "clover", "lcov", "coverage"};
  static const std::set<std::string> tools_folders{"jacoco", "coverage", "target", "site", "build", "reports", "test"};
  if (!tools_files.contains(name) || !path.has_parent_path()) return name;
  std::filesystem::path folder = path.parent_path();
  while (folder.has_parent_path() && tools_folders.contains(folder.filename().string())) folder = folder.parent_path();
  return folder.filename().string();
}

/// What "lcov --initial" captures: the lines of a build, without a test.
bool is_baseline(const CoverageReport& report) {
  return report.test.empty() && std::ranges::none_of(report.files, [](const ReportedFile& file) {
           return std::ranges::any_of(file.lines, &ReportedLine::executed);
         });
}

std::optional<bool> verdict_named_by(const std::filesystem::path& path) {
  for (const std::filesystem::path& folder : path.parent_path()) {
    const std::string name = lower_case(folder.string());
    if (name == "passed" || name == "failed") return name == "passed";
  }
  return std::nullopt;
}

}  // namespace

std::vector<ReportedVerdict> read_report_folder(const std::filesystem::path& folder,
                                                const std::function<void(const FoundCoverage&)>& visit,
                                                const Warn& warn) {
  std::vector<ReportedVerdict> verdicts;
  for (const std::filesystem::path& path : list_files_below(folder)) {
    const std::string extension = lower_case(path.extension().string());
    if (extension != ".xml" && extension != ".info" && extension != ".lcov" && extension != ".dat") continue;
    try {
      FileReports reports = read_report_file(path);
      std::ranges::move(reports.verdicts, std::back_inserter(verdicts));
      const std::filesystem::path inside = path.lexically_relative(folder);
      for (CoverageReport& report : reports.coverage) {
        const bool beside_tests = reports.coverage.size() > 1 && is_baseline(report);
        if (report.test.empty() && !beside_tests) report.test = test_named_by(inside);
        visit({path, std::move(report), beside_tests ? std::nullopt : verdict_named_by(inside)});
      }
    } catch (const InputError& error) {
      warn(error.notice());
    }
  }
  return verdicts;
}

}  // namespace faultline::formats
