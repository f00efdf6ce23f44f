#include "build_systems/make/make_variables.hpp"

#include <optional>

#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

/// `ifeq`, `ifneq`, `ifdef` or `ifndef`, perhaps after `else`.
struct MakeTest {
  bool follows_else = false;
  bool holds_if_equal = false;
  std::string variable;  ///< empty unless one variable is compared with plain words
  Strings values;
};

std::optional<MakeTest> make_test(std::string_view line) {
  static const Pattern start(R"(^ *(else\s+)?if(n?)(eq|def)\b\s*(.*?)\s*(#.*)?$)");
  static const Pattern noise(R"(\$[({]strip (\$[({]\w+[)}])[)}]|["'])");
  static const Pattern equality(
      R"(\(?\s*\$[({](\w+)[)}]\s*[, ]\s*([\w.+-]*)\s*\)?|\(\s*([\w.+-]*)\s*,\s*\$[({](\w+)[)}]\s*\))");
  static const Pattern filter(
      R"(\(\s*,?\s*\$\(filter (?:\$\((\w+)\)\s*,([\w .+-]+)|([\w .+-]+),\s*\$\((\w+)\))\)\s*,?\s*\))");
  static const Pattern word(R"(\S+)");
  const auto found = start.find(line);
  if (!found) return std::nullopt;
  MakeTest test{!(*found)[1].empty(), (*found)[2].empty() == ((*found)[3] == "eq")};
  const std::string rest = noise.replace(std::string((*found)[4]), "\\1");
  const auto either = [](std::string_view one, std::string_view other) {
    return std::string(one.empty() ? other : one);
  };
  if ((*found)[3] == "def") {
    test.variable = rest;
    test.values = {""};
  } else if (const auto equal = equality.match(rest)) {
    test.variable = either((*equal)[1], (*equal)[4]);
    test.values = {either((*equal)[2], (*equal)[3])};
  } else if (const auto listed = filter.match(rest)) {
    test.variable = either((*listed)[1], (*listed)[4]);
    const std::string words = either((*listed)[2], (*listed)[3]);
    for (const Pattern::Match& each : word.find_all(words)) test.values.emplace_back(each[0]);
    test.holds_if_equal = !test.holds_if_equal;
  }
  return test;
}

std::string without_continuations(std::string_view text) {
  static const Pattern continuation(R"(\\\r?\n\s*)");
  return continuation.replace(std::string(text), " ");
}

void note_uses(const std::string& file, std::string_view line, MakeVariables& variables) {
  static const Pattern chooses(R"(\$\(if \$\((\w+)\),)");
  static const Pattern passed_on(R"((?:-D\w+=|^\s*[\w-]+-)\$[({](\w+)[)}])");
  for (const Pattern* pattern : {&chooses, &passed_on}) {
    for (const Pattern::Match& match : pattern->find_all(line)) {
      MakeVariable& variable = variables[std::string(match[1])];
      if (variable.tested_at.empty()) variable.tested_at = file;
      if (pattern == &chooses) variable.compared_with.emplace();
    }
  }
}

}  // namespace

void read_make_variables(const std::string& file, std::string_view text, MakeVariables& variables) {
  static const Pattern assignment(R"(^ *(?:(?:export|override)\s+)?(\w+)\s*([:?+!]*)=\s*(.*?)\s*(#.*)?$)");
  static const Pattern plain(R"([\w.+-]*)");
  const std::string joined = without_continuations(text);
  Strings open;  // the variable of each conditional around the line
  std::string comment;
  for (const std::string_view line : split_lines(joined)) {
    if (line.starts_with('#')) {
      comment += line.substr(1);
      continue;
    }
    note_uses(file, line, variables);
    if (const std::optional<MakeTest> test = make_test(line)) {
      if (!test->follows_else) open.push_back(test->variable);
      MakeVariable& variable = variables[test->variable];
      if (variable.tested_at.empty()) variable.tested_at = file;
      variable.compared_with.insert(test->values.begin(), test->values.end());
    } else if (trim(line).starts_with("endif") && !open.empty()) {
      open.pop_back();
    } else if (const auto assigned = assignment.find(line)) {
      MakeVariable& variable = variables[std::string((*assigned)[1])];
      const bool is_plain = plain.matches_all_of((*assigned)[3]) && (*assigned)[2] != "+";
      const bool gives_way = (*assigned)[2] == "?" || (!open.empty() && open.back() == (*assigned)[1]);
      variable.is_derived |= !gives_way && (!is_plain || !open.empty());
      if (variable.initial.empty() && is_plain) variable.initial = (*assigned)[3];
      if (variable.comment.empty()) variable.comment = trim(comment);
    }
    comment.clear();
  }
  variables.erase("");
}

std::vector<std::pair<Formula, std::string>> make_errors(std::string_view text, const MakeComparison& comparison) {
  static const Pattern error(R"(^\s*\$[({]error\s+(.*)[)}])");
  const std::string joined = without_continuations(text);
  std::vector<std::pair<Formula, std::string>> errors;
  Branches branches;
  for (const std::string_view line : split_lines(joined)) {
    if (const std::optional<MakeTest> test = make_test(line)) {
      std::vector<Truth> values(test->values.empty() ? 1 : 0);
      for (const std::string& value : test->values) values.push_back(comparison(test->variable, value));
      const Truth truth = test->holds_if_equal ? Truth::any(values) : Truth::any(values).opposite();
      test->follows_else ? branches.next(truth) : branches.open(truth);
    } else if (trim(line).starts_with("else")) {
      branches.next();
    } else if (trim(line).starts_with("endif")) {
      branches.close();
    } else if (error.occurs_in(line)) {
      errors.emplace_back(branches.reached(), error.capture(line));
    }
  }
  return errors;
}

}  // namespace faultline::build_systems
