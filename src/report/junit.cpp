#include <fmt/core.h>

#include <algorithm>

#include <nlohmann/json.hpp>

#include "formats/xml_file.hpp"
#include "report/finding_text.hpp"
#include "report/printable.hpp"
#include "report/views.hpp"

namespace faultline::report {
namespace {

void set_attribute(pugi::xml_node element, const char* name, const std::string& value) {
  element.append_attribute(name) = printable(value).c_str();
}

pugi::xml_node add_suite(pugi::xml_node suites, const std::string& name) {
  const pugi::xml_node suite = suites.append_child("testsuite");
  set_attribute(suite, "name", name);
  return suite;
}

/// Of cases with one name, GitLab shows only one.
std::string unused_case_name(pugi::xml_node suite, const std::string& name, const std::string& signature) {
  std::string unused = name;
  for (int count = 1; !suite.find_child_by_attribute("name", printable(unused).c_str()).empty(); ++count)
    unused = fmt::format("{}: {}{}", name, signature, count == 1 ? "" : fmt::format(" ({})", count));
  return unused;
}

pugi::xml_node add_case(pugi::xml_node suite, const std::string& name, double seconds = 0) {
  const pugi::xml_node test = suite.append_child("testcase");
  set_attribute(test, "classname", suite.attribute("name").value());
  set_attribute(test, "name", name);
  set_attribute(test, "time", fmt::format("{:.3f}", seconds));
  return test;
}

/// GitLab shows the text and not the attribute, so the message is in both.
void add_outcome(pugi::xml_node test, const char* outcome, const std::string& message, const std::string& body = {}) {
  const pugi::xml_node element = test.append_child(outcome);
  set_attribute(element, "message", message);
  element.text() = printable(body.empty() ? message : message + '\n' + body).c_str();
}

/// Its name has no number, so that a CI server knows a fault again on the next night.
void add_finding(pugi::xml_node suite, const Record& finding, const Record& record) {
  const std::string signature = finding.at("signature");
  const std::string name = fmt::format("{}: {}", finding.at("title").get<std::string>(), failing_step(finding));
  const pugi::xml_node test = add_case(suite, unused_case_name(suite, name, signature));
  if (const Record best = main_place(finding); !best.is_null()) {
    set_attribute(test, "file", path_in_repository(record, best.at("file")));
    set_attribute(test, "line", best.at("line").dump());
  }
  std::string body = finding.at("confirmed") == true ? "" : "The options are not confirmed.\n";
  for (const Record& location : finding.at("locations")) body += "suspicious: " + location_text(location) + '\n';
  for (const std::string& remark : explanation_of(finding)) body += remark + '\n';
  body += fmt::format("reproduce: {}\n\n{}", finding.at("reproduce").get<std::string>(),
                      finding.at("error_lines").get<std::string>());
  if (is_new_fault(finding)) return add_outcome(test, "failure", signature, body);
  const std::string reason = finding.at("reason");
  add_outcome(test, "skipped", finding_label(finding) + ": " + (reason.empty() ? signature : reason));
}

void add_findings(pugi::xml_node suite, const Record& record) {
  for (const Record& finding : entries_in(record)) add_finding(suite, finding, record);
  for (const Record& flaky : record.at("hunt").at("flaky")) {
    const std::string test = flaky.at("test");
    const std::string signature = flaky.at("signature");
    const std::string name = unused_case_name(suite, test.empty() ? "flaky: build" : "flaky: test " + test, signature);
    add_outcome(add_case(suite, name), "skipped", signature);
  }
  const pugi::xml_node hunt = add_case(suite, "the hunt came to a verdict", record.at("hunt").at("seconds"));
  if (record.at("verdict") == "undecided") add_outcome(hunt, "error", "it could not finish", record.at("totals"));
  if (record.at("verdict") == "incomplete") add_outcome(hunt, "skipped", "it is incomplete", record.at("totals"));
}

void count_cases(pugi::xml_node element) {
  for (const auto& [attribute, path] : {std::pair("tests", ".//testcase"), std::pair("failures", ".//failure"),
                                        std::pair("errors", ".//error"), std::pair("skipped", ".//skipped")})
    element.append_attribute(attribute) = element.select_nodes(path).size();
  const double seconds = pugi::xpath_query("sum(.//testcase/@time)").evaluate_number(element);
  set_attribute(element, "time", fmt::format("{:.3f}", seconds));
}

}  // namespace

std::string junit_report(const Record& record) {
  pugi::xml_document document;
  const pugi::xml_node suites = document.append_child("testsuites");
  set_attribute(suites, "name", "faultline: " + record.at("project").get<std::string>());
  add_findings(add_suite(suites, "findings"), record);
  // A test that failed anywhere stands among the findings, so that one fault is one failure.
  const pugi::xml_node tests = add_suite(suites, "passed everywhere");
  const auto is_flaky = [&](const std::string& name) {
    const Record& flaky = record.at("hunt").at("flaky");
    return std::any_of(flaky.begin(), flaky.end(), [&](const Record& each) { return each.at("test") == name; });
  };
  for (const Record& test : record.at("tests")) {
    const std::string name = test.at("name");
    if (test.at("failed") == 0 && test.at("passed") > 0 && !is_flaky(name) &&
        (name.empty() || test.at("unjudged") == 0))
      add_case(tests, name.empty() ? "build" : "test " + name, test.at("seconds"));
  }
  for (const pugi::xml_node element : {suites.first_child(), tests, suites}) count_cases(element);
  return formats::xml_text(document);
}

}  // namespace faultline::report
