#include "report/report_files.hpp"

#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>

#include "report/json.hpp"
#include "report/views.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::report {
namespace {

using ReportView = std::string (*)(const Record&);

ReportView view_for(const std::filesystem::path& file) {
  static const std::map<std::string, ReportView> views{
      {".html", html_report},   {".htm", html_report},          {".xml", junit_report},      {".sarif", sarif_report},
      {".md", markdown_report}, {".json", code_quality_report}, {".txt", github_annotations}};
  const auto found = views.find(lower_case(file.extension().string()));
  if (found != views.end()) return found->second;
  throw InputError(
      fmt::format("the extension of '{}' names no format of reports", file.string()),
      "use .html, .xml (JUnit), .sarif, .md, .json (GitLab's Code Quality) or .txt (GitHub's annotations)");
}

}  // namespace

void save_record(const store::StateFolder& state, const Record& record) {
  write_file(state.record(), record.dump() + '\n');
}

Record load_record(const store::StateFolder& state) {
  if (!std::filesystem::exists(state.record())) {
    throw InputError(fmt::format("no hunt has ended in '{}'", state.path().string()),
                     "run 'faultline hunt' first, or name its folder with --state");
  }
  const Place place{.file = state.record().string()};
  try {
    Record record = Record::parse(read_text(state.record()).text);
    if (record.at("format").get<int>() > record_format)
      throw InputError(place, "a newer version of faultline wrote this", "upgrade faultline");
    // Between them, these read nearly every field.
    for (const ReportView view : {html_report, junit_report, sarif_report, markdown_report}) view(record);
    return record;
  } catch (const Record::exception& failure) {
    throw InputError(place, fmt::format("the record of the hunt is damaged: {}", failure.what()),
                     "run 'faultline hunt', which writes it again from the stored verdicts");
  }
}

void add_patches(Record& record, std::size_t cause, std::span<const hunt::Patch> patches) {
  const Record list = Record::parse(patches_json(patches).dump(-1, ' ', false, Record::error_handler_t::replace));
  for (Record* findings : {&record.at("findings"), &record.at("hunt").at("faults")}) {
    for (Record& finding : *findings) {
      if (finding.value("cause", finding.at("number")) == cause) finding["patches"] = list;
    }
  }
}

void write_reports(const Record& record, std::span<const std::filesystem::path> files) {
  for (const std::filesystem::path& file : files) view_for(file);
  for (const std::filesystem::path& file : files) write_file(file, view_for(file)(record));
}

}  // namespace faultline::report
