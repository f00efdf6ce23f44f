#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "report/finding_text.hpp"
#include "report/printable.hpp"
#include "report/views.hpp"

namespace faultline::report {
namespace {

struct SarifRule {
  const char* id;
  const char* level;
  const char* description;
  const char* explanation;
  const char* help;
};

constexpr std::array sarif_rules{
    SarifRule{"build-fault", "error", "A combination of options breaks the build",
              "The feature model allows the options that the message names, but the project does not build with them.",
              "Run the message's command to see the error. Mend the code, or forbid these options in the model."},
    SarifRule{"test-fault", "error", "A combination of options fails a test",
              "The project builds with the options that the message names, but a test fails.",
              "Run the message's command to see the failure. To put up with it, add [[accept]] to faultline.toml."},
    SarifRule{"missing-constraint", "warning", "The project rejects options that its feature model allows",
              "The build refuses or overrides these options on purpose, so the feature model lacks a rule.",
              "Add the message's constraint to the feature model."},
    SarifRule{"not-judged", "note", "Some configurations could not be judged",
              "These configurations neither passed nor failed, so they may hide faults.",
              "Run the message's command to see what is lacking, such as a library that is not installed."},
};

const SarifRule& rule_of(const Record& finding) {
  if (finding.at("kind") == "fault") return sarif_rules[finding.at("phase") == "build" ? 0 : 1];
  return sarif_rules[finding.at("kind") == "unjudged" ? 3 : 2];
}

/// In a message, braces mark arguments (SARIF 3.11.5) and [text](target) is a link (3.11.6).
std::string sarif_escaped(const std::string& text, bool brackets) {
  std::string escaped;
  for (const char byte : printable(text)) {
    if (byte == '{' || byte == '}') escaped += byte;
    if (brackets && (byte == '[' || byte == ']' || byte == '\\')) escaped += '\\';
    escaped += byte;
  }
  return escaped;
}

Record sarif_message(const std::string& text, const std::string& links = {}) {
  return {{"text", sarif_escaped(text, text.find("](") != std::string::npos) + links}};
}

Record sarif_location(const Record& record, const std::string& file, const Record& line) {
  std::string uri;
  for (const unsigned char byte : path_in_repository(record, file)) {
    const bool plain = std::isalnum(byte) != 0 || std::string_view("/-._~").find(byte) != std::string_view::npos;
    uri += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return {{"physicalLocation",
           {{"artifactLocation", {{"uri", uri}, {"uriBaseId", "%SRCROOT%"}}}, {"region", {{"startLine", line}}}}}};
}

Record sarif_result(const Record& record, const Record& finding) {
  const SarifRule& rule = rule_of(finding);
  const std::string title = finding.at("title");

  // Code scanning shows no result without a place.
  const Record first = main_place(finding);
  const Record best = first.is_null()
                          ? sarif_location(record, project::project_file_name, 1)
                          : sarif_location(record, first.at("file"), std::max<std::size_t>(1, first.at("line")));
  Record related = Record::array();
  std::string links;  // GitHub shows only the related locations that the message links to
  std::size_t rank = 0;
  for (const Record& location : finding.at("locations")) {
    Record place = sarif_location(record, location.at("file"), std::max<std::size_t>(1, location.at("line")));
    if (++rank == 1 && place == best) continue;
    const std::string note = location.at("note");
    place.update({{"id", rank}, {"message", sarif_message(note.empty() ? fmt::format("Suspect {}", rank) : note)}});
    related.push_back(place);
    links += fmt::format("{}[{}]({})", links.empty() ? "\nAlso suspicious: " : ", ",
                         sarif_escaped(location_text(location), true), rank);
  }
  Record suppressions = Record::array();
  if (finding.at("accepted") == true)
    suppressions.push_back({{"kind", "external"}, {"status", "accepted"}, {"justification", finding.at("reason")}});
  Record result{{"ruleId", rule.id},
                {"level", finding.at("accepted") == true || is_old_fault(finding) ? "note" : rule.level},
                {"message", sarif_message(annotation_text(finding), links)},
                {"locations", Record::array({best})},
                {"relatedLocations", related},
                {"partialFingerprints", {{"interaction/v1", title + ": " + failing_step(finding)}}},
                {"suppressions", suppressions},
                {"properties", {{"interaction", finding.at("interaction")}, {"confirmed", finding.at("confirmed")}}}};
  if (!finding.value("new", Record()).is_null()) result["baselineState"] = is_old_fault(finding) ? "unchanged" : "new";
  return result;
}

/// GitHub knows an alert by its rule, its file and `primaryLocationLineHash`, which its upload action takes from the
/// line. Results that a line does not tell apart get one from their interaction. The action warns of each, so the
/// others get none.
Record sarif_results(const Record& record) {
  Record results = Record::array();
  std::set<std::string> places;
  std::map<std::string, std::size_t> uses;
  for (const Record& finding : entries_in(record)) {
    Record result = sarif_result(record, finding);
    const bool shares_line = !places.insert(result.at("ruleId").dump() + result.at("locations").dump()).second;
    if (shares_line || finding.at("locations").empty()) {
      Record& prints = result.at("partialFingerprints");
      const std::string interaction = prints.at("interaction/v1");
      prints["primaryLocationLineHash"] =
          fmt::format("{:x}:{}", std::hash<std::string>()(interaction), ++uses[interaction]);
    }
    results.push_back(std::move(result));
  }
  return results;
}

}  // namespace

std::string sarif_report(const Record& record) {
  Record rules = Record::array();
  for (const SarifRule& rule : sarif_rules) {
    rules.push_back({{"id", rule.id},
                     {"shortDescription", {{"text", rule.description}}},
                     {"fullDescription", {{"text", rule.explanation}}},
                     {"help", {{"text", rule.help}}},
                     {"defaultConfiguration", {{"level", rule.level}}}});
  }
  Record invocation{{"executionSuccessful", record.at("verdict") != "undecided"},
                    {"properties", {{"verdict", record.at("verdict")}}}};
  if (record.at("verdict") == "undecided" || record.at("verdict") == "incomplete") {
    const Record notification{{"level", record.at("verdict") == "undecided" ? "error" : "warning"},
                              {"message", sarif_message(record.at("totals"))}};
    invocation["toolExecutionNotifications"] = Record::array({notification});
  }
  const Record run{{"tool", {{"driver", {{"name", "faultline"}, {"version", record.at("version")}, {"rules", rules}}}}},
                   {"invocations", Record::array({invocation})},
                   {"results", sarif_results(record)}};
  return Record{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                {"version", "2.1.0"},
                {"runs", Record::array({run})}}
             .dump(2) +
         '\n';
}

}  // namespace faultline::report
