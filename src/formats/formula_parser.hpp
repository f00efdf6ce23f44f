#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "formats/scanner.hpp"
#include "model/formula.hpp"

namespace faultline::formats {

/// Formulas and attributes that nest deeper are refused. A chain of one operator, such as A | B | C, is one level.
inline constexpr std::size_t deepest_nesting = 1000;

/// Throws InputError at the token if `depth` is past that limit.
void check_nesting(const SourceText& source, const Token& token, std::size_t depth);

struct BinaryOperator {
  std::string_view symbol;
  Formula::Kind kind;
  int precedence;  ///< the highest binds tightest
  bool groups_right = false;
};

struct FormulaSyntax {
  std::string_view negation;
  std::span<const BinaryOperator> operators;  ///< a symbol comes before those that it starts with
};

/// Reads an operand that is not a negation. At a parenthesis that holds a formula it returns nothing.
using ReadOperand = std::function<std::optional<Formula>(Scanner&)>;

/// Reads as much as makes a formula, by precedence climbing. All the text formats share it.
Formula parse_formula(Scanner& scanner, const FormulaSyntax& syntax, const ReadOperand& read_operand);

enum class Comparison : std::uint8_t { less, at_most, equal, unequal, at_least, greater };

/// Passes <, <=, >, >= or the format's own spelling of the other two.
inline std::optional<Comparison> accept_comparison(Scanner& scanner, std::string_view equal, std::string_view unequal) {
  if (scanner.accept(unequal)) return Comparison::unequal;
  if (scanner.accept(equal)) return Comparison::equal;
  if (scanner.accept("<=")) return Comparison::at_most;
  if (scanner.accept(">=")) return Comparison::at_least;
  if (scanner.accept("<")) return Comparison::less;
  if (scanner.accept(">")) return Comparison::greater;
  return std::nullopt;
}

template <typename Value>
bool comparison_holds(Comparison comparison, const Value& left, const Value& right) {
  if (left == right)
    return comparison == Comparison::at_most || comparison == Comparison::equal || comparison == Comparison::at_least;
  if (comparison == Comparison::equal || comparison == Comparison::unequal) return comparison == Comparison::unequal;
  return (left < right) == (comparison == Comparison::less || comparison == Comparison::at_most);
}

}  // namespace faultline::formats
