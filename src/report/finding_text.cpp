#include "report/finding_text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace faultline::report {

std::vector<Record> entries_in(const Record& record) {
  std::vector<Record> entries;
  for (const Record& finding : record.at("findings")) {
    if (finding.value("entry", finding.at("number")) != finding.at("number")) continue;
    entries.push_back(finding);
    entries.back()["title"] = finding.value("entry_title", finding.at("title"));
    entries.back()["confirmed"] = finding.value("entry_confirmed", finding.at("confirmed"));
  }
  return entries;
}

bool is_old_fault(const Record& finding) { return finding.value("new", Record()) == false; }

bool is_new_fault(const Record& finding) {
  return finding.at("kind") == "fault" && finding.at("accepted") == false && !is_old_fault(finding);
}

std::string finding_label(const Record& finding) {
  if (is_old_fault(finding)) return "Old fault";
  if (finding.at("kind") == "fault") return is_new_fault(finding) ? "Fault" : "Accepted fault";
  return finding.at("kind") == "unjudged" ? "Not judged" : "Missing constraint";
}

std::string failing_step(const Record& finding) {
  if (!finding.at("tests").empty()) return "test " + finding.at("tests").at(0).get<std::string>();
  return finding.at("phase") == "build" ? "build" : "tests";
}

std::string location_text(const Record& location) {
  return location.at("file").get<std::string>() + ':' + location.at("line").dump();
}

Record main_place(const Record& finding) {
  const Record changed = finding.value("changed_line", Record());
  return changed.is_null() && !finding.at("locations").empty() ? finding.at("locations").front() : changed;
}

std::string path_in_repository(const Record& record, const std::string& file) {
  return (std::filesystem::path(record.at("folder_in_repository").get<std::string>()) / file).lexically_normal();
}

std::string annotation_text(const Record& finding) {
  std::string text = fmt::format("{}{}: {}: {}", finding.at("title").get<std::string>(),
                                 finding.at("confirmed") == true ? "" : " (not confirmed)", failing_step(finding),
                                 finding.at("signature").get<std::string>());
  if (finding.at("accepted") == true) {
    const std::string reason = finding.at("reason");
    text += "\nAccepted in faultline.toml" + (reason.empty() ? "" : ": " + reason);
  }
  if (is_old_fault(finding)) text += "\nIt was there before these changes.";
  if (finding.contains("constraint")) text += "\nAdd to the model: " + finding.at("constraint").get<std::string>();
  for (const std::string& remark : explanation_of(finding)) text += '\n' + remark;
  return text + "\nReproduce: " + finding.at("reproduce").get<std::string>();
}

std::vector<std::string> explanation_of(const Record& finding) {
  std::vector<std::string> sentences;
  for (const Record& remark : finding.value("explanation", Record::array())) sentences.push_back(remark.at("text"));
  return sentences;
}

}  // namespace faultline::report
