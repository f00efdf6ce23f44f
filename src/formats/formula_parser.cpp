// Parses Boolean formulas by precedence climbing: read an operand, then take every following operator that binds at
// least as tightly as the caller's. The formats differ only in their table of operators and in how they write an
// operand, so each passes those in.
#include "formats/formula_parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace faultline::formats {
namespace {

class FormulaParser {
 public:
  struct Parsed {
    Formula formula;
    std::size_t height = 0;
  };

  FormulaParser(Scanner& scanner, const FormulaSyntax& syntax, const ReadOperand& read_operand)
      : scanner_(scanner), syntax_(syntax), read_operand_(read_operand) {}

  Parsed binary(int least_precedence, std::size_t depth) {
    Parsed left = unary(depth);
    while (const BinaryOperator* joint = accept_operator(least_precedence)) {
      Parsed right = binary(joint->precedence + (joint->groups_right ? 0 : 1), depth + 1);
      const bool chains = joint->kind == Formula::Kind::conjunction || joint->kind == Formula::Kind::disjunction;
      if (!chains || left.formula.kind != joint->kind) {
        Formula joined{.kind = joint->kind};
        joined.operands.push_back(std::move(left.formula));
        left = {std::move(joined), left.height + 1};
      }
      left.formula.operands.push_back(std::move(right.formula));
      left.height = std::max(left.height, right.height + 1);
      check(left.height);
    }
    return left;
  }

 private:
  Parsed unary(std::size_t depth) {
    check(depth);
    if (scanner_.accept(syntax_.negation)) {
      Parsed operand = unary(depth + 1);
      return {Formula::negation(std::move(operand.formula)), operand.height + 1};
    }
    if (auto operand = read_operand_(scanner_)) return {std::move(*operand)};
    const Token open{.offset = scanner_.offset(), .length = 1};
    scanner_.expect("(");
    Parsed inner = binary(0, depth + 1);
    if (!scanner_.accept(")")) {
      scanner_.fail(open, "this parenthesis is not closed where its formula ends", "add the missing ')' or operator");
    }
    return inner;
  }

  const BinaryOperator* accept_operator(int least_precedence) {
    for (const BinaryOperator& candidate : syntax_.operators) {
      if (candidate.precedence >= least_precedence && scanner_.accept(candidate.symbol)) return &candidate;
    }
    return nullptr;
  }

  void check(std::size_t depth) { check_nesting(scanner_.source(), {.offset = scanner_.offset(), .length = 1}, depth); }

  Scanner& scanner_;
  const FormulaSyntax& syntax_;
  const ReadOperand& read_operand_;
};

}  // namespace

void check_nesting(const SourceText& source, const Token& token, std::size_t depth) {
  if (depth <= deepest_nesting) return;
  fail_at(source, token, fmt::format("this is nested deeper than the limit of {} levels", deepest_nesting),
          "split it into simpler parts");
}

Formula parse_formula(Scanner& scanner, const FormulaSyntax& syntax, const ReadOperand& read_operand) {
  return FormulaParser(scanner, syntax, read_operand).binary(0, 0).formula;
}

}  // namespace faultline::formats
