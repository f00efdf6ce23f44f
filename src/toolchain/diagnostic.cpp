#include "toolchain/diagnostic.hpp"

#include <array>
#include <utility>

#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::toolchain {

Diagnostic missing_dependency(const std::string& name) {
  return {.kind = Diagnostic::Kind::missing_dependency,
          .symbol = name,
          .signature = "a dependency is not installed: " + name};
}

std::string normalised(std::string_view line) {
  struct Rule {
    Pattern pattern;
    std::string_view replacement;
  };
  static const std::array<Rule, 10> rules{{
      {Pattern("‘|’|`"), "'"},
      {Pattern(R"( \(first use in this function\)| here \(not in a function\)|; did you mean .*)"), ""},
      {Pattern(R"((\.\w+:\d+):\d+)"), R"(\1)"},
      {Pattern(R"(\b0x[0-9a-fA-F]{6,}\b)"), "0x..."},
      {Pattern(R"(\+0x[0-9a-fA-F]+)"), ""},
      {Pattern(R"(\[-Werror,-W)"), "[-Werror="},
      {Pattern(R"(==\d+== ?)"), ""},
      {Pattern(R"(thread '[^']*'( \(\d+\))? panicked)"), "panicked"},
      {Pattern(R"((^|[\s'"(=])(/var)?/tmp/[^\s/:'")]+)"), R"(\1<temporary>)"},
      {Pattern(R"(\s+)"), " "},
  }};
  std::string text(trim(line));
  for (const Rule& rule : rules) text = rule.pattern.replace(std::move(text), rule.replacement);
  return text;
}

}  // namespace faultline::toolchain
