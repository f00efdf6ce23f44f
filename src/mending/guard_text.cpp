#include "mending/guard_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "source/words.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::mending {
namespace {

/// The first place outside all parentheses at which the text goes on with the sign.
std::size_t find_outermost(std::string_view test, std::string_view sign) {
  int depth = 0;
  for (std::size_t at = 0; at < test.size(); ++at) {
    depth -= test[at] == ')' ? 1 : 0;
    if (depth == 0 && test.substr(at).starts_with(sign)) return at;
    depth += test[at] == '(' ? 1 : 0;
  }
  return std::string_view::npos;
}

bool has_outermost(std::string_view test, std::string_view sign) {
  return find_outermost(test, sign) != std::string_view::npos;
}

std::string_view without_parentheses(std::string_view test) {
  for (test = trim(test); test.starts_with('(') && find_outermost(test, ")") == test.size() - 1;)
    test = trim(test.substr(1, test.size() - 2));
  return test;
}

std::string bare_form(const std::string& test) {
  static const Pattern needless(R"([\s()])");
  return needless.replace(test, "");
}

}  // namespace

Strings operands_of(std::string_view test, std::string_view sign) {
  test = without_parentheses(test);
  if (has_outermost(test, "?") || (sign == "&&" && has_outermost(test, "||")) || !has_outermost(test, sign))
    return {std::string(test)};
  const std::size_t at = find_outermost(test, sign);
  Strings operands = operands_of(test.substr(0, at), sign);
  std::ranges::move(operands_of(test.substr(at + sign.size()), sign), std::back_inserter(operands));
  return operands;
}

std::string negation_of(const std::string& test) {
  static const Pattern single(R"((!?)(\w+(?: ?\( ?\w+ ?\))?))");
  const std::optional<Pattern::Match> match = single.match(test);
  if (!match) return "!(" + test + ')';
  return (*match)[1].empty() ? '!' + test : std::string((*match)[2]);
}

Strings without_tests(const Strings& tests, const Strings& known) {
  Strings rest;
  for (const std::string& test : tests) {
    if (std::ranges::count(known, bare_form(test), bare_form) + std::ranges::count(rest, bare_form(test), bare_form) ==
        0)
      rest.push_back(test);
  }
  return rest;
}

std::string all_of_tests(const Strings& tests) {
  Strings operands = tests;
  for (std::string& operand : operands) {
    if (tests.size() > 1 && (has_outermost(operand, "||") || has_outermost(operand, "?")))
      operand = fmt::format("({})", operand);
  }
  return fmt::to_string(fmt::join(operands, " && "));
}

std::string opening_line(const Strings& tests) {
  static const Pattern defined(R"((!?)defined[ (]+(\w+)[ )]*)");
  const std::string test = all_of_tests(tests);
  const std::optional<Pattern::Match> match = defined.match(test);
  return match ? fmt::format("#if{}def {}\n", (*match)[1].empty() ? "" : "n", (*match)[2]) : "#if " + test + '\n';
}

Strings macros_in(const Strings& tests) {
  Strings macros;
  for (const std::string& test : tests) {
    for (const std::string_view word : source::identifiers_in(test)) {
      if (word != "defined") macros.emplace_back(word);
    }
  }
  return macros;
}

}  // namespace faultline::mending
