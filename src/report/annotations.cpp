// The two formats in which CI services take remarks on the lines of a pull request.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "project/hash.hpp"
#include "report/finding_text.hpp"
#include "report/printable.hpp"
#include "report/views.hpp"

namespace faultline::report {
namespace {

struct Annotation {
  std::string file;
  std::size_t line = 1;
  std::string title;
  std::string text;
  bool fails_the_job = false;
  std::string identity;
};

/// Of lines that follow each other, only the first gets a remark.
void add_line_remarks(const Record& record, const Record& lines, const std::string& text,
                      std::vector<Annotation>& all) {
  FileLine last;
  for (const Record& line : lines) {
    const FileLine place{line.at("file"), line.at("line")};
    if (std::exchange(last, place) != FileLine{place.file, place.line - 1})
      all.push_back(
          {path_in_repository(record, place.file), place.line, "Not checked", text, false, text + location_text(line)});
  }
}

std::vector<Annotation> annotations_of(const Record& record) {
  std::vector<Annotation> all;
  for (const Record& finding : entries_in(record)) {
    const Record place = main_place(finding);
    const std::string title = fmt::format("{}: {}", finding_label(finding), finding.at("title").get<std::string>());
    all.push_back(
        {path_in_repository(record, place.is_null() ? project::project_file_name : place.at("file").get<std::string>()),
         place.is_null() ? 1 : std::max<std::size_t>(1, place.at("line")), title, annotation_text(finding),
         is_new_fault(finding), finding.value("id", title)});
  }
  if (const Record since = record.at("hunt").value("since", Record()); !since.is_null()) {
    add_line_remarks(record, since.at("not_compiled"), "No valid configuration compiles this changed code.", all);
    add_line_remarks(record, since.at("not_run"), "No test ran this changed code.", all);
  }
  return all;
}

std::string escaped_for_github(const std::string& text, std::string_view signs) {
  std::string escaped;
  for (const char byte : printable(text))
    escaped += signs.find(byte) == std::string_view::npos ? std::string(1, byte) : fmt::format("%{:02X}", byte);
  return escaped;
}

}  // namespace

std::string github_annotations(const Record& record) {
  constexpr std::string_view in_message = "%\r\n";
  constexpr std::string_view in_property = "%\r\n:,";
  std::string text;
  for (const Annotation& each : annotations_of(record)) {
    text += fmt::format("::{} file={},line={},title={}::{}\n", each.fails_the_job ? "error" : "notice",
                        escaped_for_github(each.file, in_property), each.line,
                        escaped_for_github(each.title, in_property), escaped_for_github(each.text, in_message));
  }
  return text;
}

std::string code_quality_report(const Record& record) {
  Record issues = Record::array();
  for (const Annotation& each : annotations_of(record)) {
    issues.push_back({{"description", printable(each.text)},
                      {"check_name", "faultline"},
                      {"fingerprint", project::Hash().add(each.identity).text()},
                      {"severity", each.fails_the_job ? "blocker" : "info"},
                      {"location", {{"path", each.file}, {"lines", {{"begin", each.line}}}}}});
  }
  return issues.dump(2) + '\n';
}

}  // namespace faultline::report
