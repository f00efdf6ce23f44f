#include "build_systems/cmake/cmake_condition.hpp"

#include <deque>

#include "build_systems/options/folding.hpp"
#include "support/pattern.hpp"

namespace faultline::build_systems {
namespace {

class CMakeConditionParser {
 public:
  CMakeConditionParser(const std::string& text, const CMakeAtom& atom) : atom_(atom) {
    static const Pattern token(R"("[^"]*"|[();]|[^\s();]+)");
    for (const Pattern::Match& match : token.find_all(text)) tokens_.emplace_back(match.front());
  }

  std::optional<Formula> parse() {
    std::vector<Formula> parts;
    while (understood_ && !tokens_.empty()) {
      if (accept(";")) continue;
      parts.push_back(chain());
      understood_ &= tokens_.empty() || accept(";");
    }
    return understood_ ? std::optional(folded::all(std::move(parts))) : std::nullopt;
  }

 private:
  bool accept(std::string_view word) {
    const bool found = !tokens_.empty() && tokens_.front() == word;
    if (found) tokens_.pop_front();
    return found;
  }

  std::string take() {
    understood_ &= !tokens_.empty();
    if (tokens_.empty()) return {};
    const std::string word = tokens_.front();
    tokens_.pop_front();
    return word.size() >= 2 && word.starts_with('"') ? word.substr(1, word.size() - 2) : word;
  }

  /// CMake gives AND and OR the same precedence.
  Formula chain() {
    Formula left = operand();
    for (bool both = false; (both = accept("AND")) || accept("OR");)
      left = (both ? folded::all : folded::any)({left, operand()});
    return left;
  }

  Formula operand() {
    if (accept("NOT")) return folded::negation(operand());
    if (accept("(")) {
      Formula inner = chain();
      understood_ &= accept(")");
      return inner;
    }
    const std::string name = take();
    const std::optional<Formula> formula = atom_(name, accept("STREQUAL") ? std::optional(take()) : std::nullopt);
    understood_ &= formula.has_value();
    return formula.value_or(Formula());
  }

  const CMakeAtom& atom_;
  std::deque<std::string> tokens_;
  bool understood_ = true;
};

}  // namespace

std::optional<Formula> cmake_condition(const std::string& text, const CMakeAtom& atom) {
  constexpr std::size_t longest = 2000;
  return text.size() > longest ? std::nullopt : CMakeConditionParser(text, atom).parse();
}

}  // namespace faultline::build_systems
