#include "formats/fts/suite_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "formats/fts/action_names.hpp"
#include "formats/fts/fts_text.hpp"
#include "formats/xml_file.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

void add_test(SuiteFile& file, std::string name, std::vector<Token> steps, const ActionNames& names) {
  ActionTest test{name.empty() ? fmt::format("t{}", file.suite.size() + 1) : std::move(name)};
  for (const Token& step : steps) test.actions.push_back(names.require(file.source, step));
  file.suite.push_back(std::move(test));
  file.steps.push_back(std::move(steps));
}

void read_test_set(SuiteFile& file, const ActionNames& names) {
  const XmlFile xml(file.source);
  if (local_name(xml.root()) != "testset") {
    xml.fail(xml.root(), fmt::format("<{}> is not a test set", local_name(xml.root())),
             "its root element is <testset>");
  }
  for (const pugi::xml_node test : child_elements(xml.root())) {
    if (local_name(test) != "testcase") xml.fail(test, "a test set holds only test cases", "write <testcase>");
    std::vector<Token> steps;
    for (const pugi::xml_node step : child_elements(test)) {
      if (local_name(step) != "transition") xml.fail(step, "a test case holds only transitions", "write <transition>");
      const std::string_view action = step.attribute("action").value();
      if (!action.empty() && action != "epsilon") steps.push_back(xml.attribute(step, "action"));
    }
    add_test(file, test.attribute("id").value(), std::move(steps), names);
  }
}

/// Real actions hold blanks and commas, as in "clic(GET /)": this is the shortest known one that a separator ends.
Token read_action(Scanner& scanner, const ActionNames& names) {
  if (scanner.peek() == '"' || scanner.peek() == '\'') return *scanner.quoted(scanner.peek());
  constexpr std::string_view separators = " \t,;)\n";
  const std::size_t begin = scanner.offset();
  const std::string_view ahead = std::string_view(scanner.source().text).substr(begin, names.longest() + 1);
  for (std::size_t length = 1; length <= ahead.size() && ahead[length - 1] != '\n'; ++length) {
    if (length < ahead.size() && separators.find(ahead[length]) == std::string_view::npos) continue;
    if (names.find(std::string(ahead.substr(0, length)))) return scanner.take(length);
  }
  return scanner.until(" \t,;");
}

/// "NAME:" at the start of a line, unless an action is called so.
std::string read_test_name(Scanner& scanner, const ActionNames& names) {
  Scanner ahead = scanner;
  const bool quoted = ahead.peek() == '"' || ahead.peek() == '\'';
  if (!quoted && names.find(read_action(ahead, names).text)) return {};
  ahead = scanner;
  const Token name = quoted ? *ahead.quoted(ahead.peek()) : ahead.until(":");
  if (!ahead.accept(":")) return {};
  scanner = ahead;
  return name.text;
}

void read_test_lines(SuiteFile& file, const ActionNames& names) {
  for (Scanner scanner(file.source, {.line_comment = "#"}); scanner.skip_empty_lines();) {
    std::string name = read_test_name(scanner, names);
    // Papers write a test as (a, b, c).
    Scanner ahead = scanner;
    const bool bracketed = scanner.peek() == '(' && !names.find(read_action(ahead, names).text);
    if (bracketed) scanner.take(1);
    std::vector<Token> steps;
    while (!scanner.at_line_end()) {
      if (scanner.accept(",") || scanner.accept(";") || (bracketed && scanner.accept(")"))) continue;
      steps.push_back(read_action(scanner, names));
    }
    std::erase_if(steps, [](const Token& step) { return step.text.empty() || step.text == "epsilon"; });
    if (!steps.empty() || !name.empty()) add_test(file, std::move(name), std::move(steps), names);
  }
}

}  // namespace

SuiteFile read_suite(const std::filesystem::path& path, const TransitionSystem& system) {
  SuiteFile file{read_text(path)};
  const ActionNames names(system);
  looks_like_xml(file.source.text) ? read_test_set(file, names) : read_test_lines(file, names);
  return file;
}

std::string actions_text(const TransitionSystem& system, std::span<const ActionId> actions) {
  std::string text;
  for (const ActionId action : actions) text += (text.empty() ? "" : " ") + fts_name(system[action]);
  return text;
}

std::string suite_text(const TransitionSystem& system, const Suite& suite) {
  std::string text;
  for (const ActionTest& test : suite)
    text += fmt::format("{}: {}\n", fts_name(test.name), actions_text(system, test.actions));
  return text;
}

std::string suite_xml(const FeatureModel& model, const TransitionSystem& system, const Suite& suite,
                      std::span<const std::vector<std::size_t>> paths) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testset");
  for (std::size_t test = 0; test < suite.size(); ++test) {
    pugi::xml_node testcase = root.append_child("testcase");
    testcase.append_attribute("id") = suite[test].name.c_str();
    for (const std::size_t index : paths[test]) {
      const Transition& transition = system.transitions[index];
      pugi::xml_node element = testcase.append_child("transition");
      element.append_attribute("source") = system[transition.source].c_str();
      element.append_attribute("action") = transition.action ? system[*transition.action].c_str() : "epsilon";
      element.append_attribute("fexpression") = guard_text(model, transition.guard).c_str();
      element.append_attribute("target") = system[transition.target].c_str();
    }
  }
  return xml_text(document);
}

}  // namespace faultline::formats
