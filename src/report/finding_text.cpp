#include "report/finding_text.hpp"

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

bool is_new_fault(const Record& finding) { return finding.at("kind") == "fault" && finding.at("accepted") == false; }

std::string finding_label(const Record& finding) {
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

std::vector<std::string> explanation_of(const Record& finding) {
  std::vector<std::string> sentences;
  for (const Record& remark : finding.value("explanation", Record::array())) sentences.push_back(remark.at("text"));
  return sentences;
}

}  // namespace faultline::report
