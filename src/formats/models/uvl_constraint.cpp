#include "formats/models/uvl_constraint.hpp"

#include <array>

#include "formats/feature_names.hpp"
#include "formats/formula_parser.hpp"
#include "formats/models/uvl_arithmetic.hpp"

namespace faultline::formats {
namespace {

constexpr auto uvl_operators = std::to_array<BinaryOperator>({{"<=>", Formula::Kind::equivalence, 0},
                                                              {"=>", Formula::Kind::implication, 1},
                                                              {"||", Formula::Kind::disjunction, 2},
                                                              {"|", Formula::Kind::disjunction, 2},
                                                              {"&&", Formula::Kind::conjunction, 3},
                                                              {"&", Formula::Kind::conjunction, 3}});

std::optional<Formula> read_uvl_operand(Scanner& scanner, const UvlScope& scope) {
  if (at_uvl_comparison(scanner)) return read_uvl_comparison(scanner, scope);
  if (scanner.peek() == '(') return std::nullopt;
  for (const bool value : {true, false}) {
    const char* keyword = value ? "true" : "false";
    if (!scope.model.find(scope.prefix + keyword) && scanner.accept(keyword)) return Formula::constant(value);
  }
  Token name = read_uvl_reference(scanner, "a feature");
  name.text.insert(0, scope.prefix);
  return Formula::of(Literal(feature_named(scope.model, scanner.source(), name), true));
}

}  // namespace

Formula parse_uvl_constraint(const SourceText& source, const UvlConstraint& span, const UvlScope& scope) {
  Lexicon lexicon = uvl_lexicon;
  lexicon.free_form = true;
  Scanner scanner(source, lexicon, span.begin, span.end);
  Formula formula =
      parse_formula(scanner, {"!", uvl_operators}, [&](Scanner& at) { return read_uvl_operand(at, scope); });
  if (!scanner.at_end()) scanner.fail_expected("an operator", "UVL has !, &, |, => and <=>");
  return formula;
}

}  // namespace faultline::formats
