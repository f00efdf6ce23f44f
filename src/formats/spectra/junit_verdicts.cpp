#include "formats/spectra/junit_verdicts.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <optional>

#include "formats/xml_file.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

/// The first "name.ext:LINE" of a line. In Java's "at a.b.C.m(C.java:7)" the package gives the folders.
std::optional<FileLine> place_named_in(std::string_view text) {
  for (std::size_t colon = text.find(':'); colon != std::string_view::npos; colon = text.find(':', colon + 1)) {
    std::size_t line = 0;
    if (std::from_chars(text.begin() + colon + 1, text.end(), line).ec != std::errc()) continue;
    const std::size_t start = text.find_last_of(" \t(\"'", colon) + 1;
    const std::string file(text.substr(start, colon - start));
    if (file.find('.') == std::string::npos) continue;
    if (!file.ends_with(".java") || start < 2 || text[start - 1] != '(') return FileLine{file, line};
    const std::size_t method = text.find_last_of(" \t/", start - 2) + 1;
    std::string folders(text.substr(method, start - 1 - method));
    std::ranges::replace(folders, '.', '/');
    return FileLine{std::filesystem::path(folders).parent_path().parent_path() / file, line};
  }
  return std::nullopt;
}

/// Java prints the cause of an exception after it, though the cause lies further in.
std::vector<FileLine> stack_named_in(std::string_view text) {
  constexpr std::size_t deepest_stack = 64;
  std::vector<FileLine> stack;
  std::size_t position = 0;
  for (const std::string_view line : split_lines(text)) {
    if (line.starts_with("Caused by:")) position = 0;
    if (position == deepest_stack) continue;
    if (std::optional<FileLine> place = place_named_in(line))
      stack.insert(stack.begin() + position++, std::move(*place));
    if (stack.size() > deepest_stack) stack.pop_back();
  }
  return stack;
}

ReportedVerdict reported_verdict(const XmlFile& xml, pugi::xml_node test) {
  ReportedVerdict verdict{test.attribute("classname").value(), xml.attribute(test, "name").text};
  if (verdict.suite == verdict.name) verdict.suite.clear();
  const std::string status = lower_case(test.attribute("status").value());
  const pugi::xml_node failure = test.child("failure") ? test.child("failure") : test.child("error");
  if (failure || status == "fail") {
    verdict.outcome = ReportedVerdict::Outcome::failed;
    verdict.stack = stack_named_in(failure.text().get());
  } else if (test.child("skipped") || status == "notrun" || status == "disabled") {
    verdict.outcome = ReportedVerdict::Outcome::skipped;
  }
  return verdict;
}

}  // namespace

std::vector<ReportedVerdict> parse_junit_verdicts(const XmlFile& xml) {
  std::vector<ReportedVerdict> verdicts;
  std::vector<pugi::xml_node> suites{xml.root()};
  while (!suites.empty()) {
    const pugi::xml_node suite = suites.back();
    suites.pop_back();
    for (const pugi::xml_node inner : suite.children("testsuite")) suites.push_back(inner);
    for (const pugi::xml_node test : suite.children("testcase")) verdicts.push_back(reported_verdict(xml, test));
  }
  return verdicts;
}

}  // namespace faultline::formats
