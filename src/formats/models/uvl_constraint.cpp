// Turns a constraint of UVL into a Boolean formula, including comparisons such as sum(Price) < 10. Attributes are
// constants, so a comparison is a Boolean function of the features that it mentions. It is spelled out by deciding one
// feature after another, until the range of values that is left settles it.
#include "formats/models/uvl_constraint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include "formats/feature_names.hpp"
#include "formats/formula_parser.hpp"
#include "formats/models/leniency.hpp"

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
  if (scope.other_name && !scope.model.find(scope.prefix + name.text)) {
    if (std::optional<Formula> other = scope.other_name(name.text)) return other;
  }
  name.text.insert(0, scope.prefix);
  return Formula::of(Literal(feature_named(scope.model, scanner.source(), name), true));
}

/// The values that an expression may still take. NaN stands for a division by what may be 0.
struct ValueRange {
  double low = 0;
  double high = 0;
};

ValueRange apply_operator(char symbol, ValueRange a, ValueRange b) {
  constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
  if (symbol == '+') return {a.low + b.low, a.high + b.high};
  if (symbol == '-') return {a.low - b.high, a.high - b.low};
  if (std::isnan(a.low + b.low) || (symbol == '/' && b.low <= 0 && b.high >= 0)) return {unknown, unknown};
  if (symbol == '/') b = {1 / b.high, 1 / b.low};
  const auto [low, high] = std::minmax({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
  return {low, high};
}

/// Decimal fractions are not exact in binary, and 0.1 + 0.2 must equal 0.3.
double rounded(double value) { return std::round(value * 1e9) / 1e9; }

class ComparisonReader {
 public:
  ComparisonReader(Scanner& scanner, const UvlScope& scope)
      : scanner_(scanner), scope_(scope), start_(Scanner(scanner).any()) {}

  Formula read() {
    read_sum(0);
    const std::optional<Comparison> comparison = accept_comparison(scanner_, "==", "!=");
    if (!comparison) scanner_.fail_expected("a comparison");
    read_sum(0);
    program_.push_back({'-'});
    if (2 * decisions_.size() > deepest_nesting) give_up_as_too_large();
    return spell_out(*comparison, decisions_.begin());
  }

 private:
  /// In postfix order: an operator, 'f' for floor, 'c' for ceil, or 0 for a number that may depend on a feature.
  struct Instruction {
    char symbol = 0;
    double number = 0;
    const std::optional<bool>* selected = nullptr;
  };
  using Decisions = std::map<FeatureId, std::optional<bool>>;

  void read_sum(std::size_t depth) {
    read_product(depth);
    for (char symbol = scanner_.peek(); symbol == '+' || symbol == '-'; symbol = scanner_.peek()) {
      scanner_.take(1);
      read_product(depth);
      program_.push_back({symbol});
    }
  }

  void read_product(std::size_t depth) {
    read_factor(depth);
    for (char symbol = scanner_.peek(); symbol == '*' || symbol == '/'; symbol = scanner_.peek()) {
      scanner_.take(1);
      read_factor(depth);
      program_.push_back({symbol});
    }
  }

  void read_factor(std::size_t depth) {
    check_nesting(scanner_.source(), start_, depth);
    if (const auto number = scanner_.number()) return program_.push_back({0, *number});
    if (scanner_.accept("(")) {
      read_sum(depth + 1);
      return scanner_.expect(")");
    }
    if (scanner_.peek() == '\'') give_up(scanner_.any(), "this rule compares strings");
    const Token name = read_uvl_reference(scanner_, "a number, an attribute or a function");
    if (!scanner_.accept("(")) return read_attribute(name);
    if (name.text == "sum" || name.text == "avg") {
      read_aggregate(name.text == "avg");
    } else if (name.text == "floor" || name.text == "ceil") {
      read_sum(depth + 1);
      program_.push_back({name.text[0]});
    } else if (name.text == "len") {
      give_up(name, "this rule is about the length of a string");
    } else {
      scanner_.fail(name, fmt::format("the function '{}' is not converted", name.text), "use sum, avg, floor or ceil");
    }
    scanner_.expect(")");
  }

  [[noreturn]] void give_up(const Token& token, const std::string& message) const {
    throw MeaninglessRule{notice_at(scanner_.source(), token, message,
                                    "list the values that matter as an alternative group, and name those in the rule")};
  }

  [[noreturn]] void give_up_as_too_large() const {
    throw MeaninglessRule{
        notice_at(scanner_.source(), start_,
                  fmt::format("this arithmetic constraint has more cases than the limit of {}", most_arithmetic_cases),
                  "let it range over fewer features")};
  }

  void give_up_if_typed(const Token& name) const {
    const std::optional<FeatureId> feature = scope_.model.find(scope_.prefix + name.text);
    if (feature && !scope_.origins.empty() && scope_.origins[index_of(*feature)]->has_value)
      give_up(name,
              fmt::format("this rule is about the value of '{}', a feature that counts only as on or off", name.text));
  }

  void read_attribute(const Token& reference) {
    give_up_if_typed(reference);
    const std::size_t dot = reference.text.rfind('.');
    const std::string owner = reference.text.substr(0, dot);
    if (!scope_.model.find(scope_.prefix + owner) && scope_.other_name && scope_.other_name(owner))
      give_up(reference, fmt::format("this rule is about a value of '{}', which has several copies", owner));
    const FeatureId feature =
        feature_named(scope_.model, scanner_.source(),
                      {scope_.prefix + reference.text.substr(0, dot), reference.offset, reference.length});
    const std::optional<double> value =
        dot == std::string::npos ? std::nullopt : number_of(feature, reference.text.substr(dot + 1));
    if (!value && !scope_.origins.empty() &&
        scope_.origins[index_of(feature)]->texts.contains(reference.text.substr(dot + 1)))
      give_up(reference, "this rule compares strings");
    if (!value)
      scanner_.fail(reference, fmt::format("'{}' is not an attribute with a number", reference.text),
                    "write Feature.attribute");
    program_.push_back({0, *value, &decisions_[feature]});
  }

  /// sum(Attribute), or for a subtree sum(Feature, Attribute). UVL's tools take those two in either order.
  void read_aggregate(bool average) {
    Token attribute = read_uvl_reference(scanner_, "an attribute");
    Bits within(scope_.model.size(), true);
    if (scanner_.accept(",")) {
      Token root = std::exchange(attribute, read_uvl_reference(scanner_, "an attribute"));
      if (!scope_.model.find(scope_.prefix + root.text) && scope_.model.find(scope_.prefix + attribute.text))
        std::swap(root, attribute);
      root.text.insert(0, scope_.prefix);
      within = subtree(feature_named(scope_.model, scanner_.source(), root));
    }
    give_up_if_typed({attribute.text.substr(0, attribute.text.rfind('.')), attribute.offset, attribute.length});
    const std::size_t before = program_.size();
    for (const bool counting : {false, true}) {
      if (counting && !average) break;
      program_.push_back({0, 0});
      within.for_each([&](std::size_t index) {
        const std::optional<double> value = number_of(feature_at(index), attribute.text);
        if (!value || !scope_.model.features()[index].name.starts_with(scope_.prefix)) return;
        program_.push_back({0, counting ? 1 : *value, &decisions_[feature_at(index)]});
        program_.push_back({'+'});
      });
      if (program_.size() == before + 1)
        scanner_.fail(attribute, fmt::format("no feature has a number '{}'", attribute.text), "correct the name");
    }
    if (average) program_.push_back({'/'});
  }

  /// Parents are declared before their children.
  [[nodiscard]] Bits subtree(FeatureId root) const {
    std::vector<std::size_t> parents(scope_.model.size());
    for (const Group& group : scope_.model.groups) {
      for (const FeatureId child : group.children) parents[index_of(child)] = index_of(group.parent);
    }
    Bits within(parents.size());
    for (std::size_t index = index_of(root); index < parents.size(); ++index)
      within.set(index, index == index_of(root) || within.test(parents[index]));
    return within;
  }

  [[nodiscard]] std::optional<double> number_of(FeatureId feature, const std::string& attribute) const {
    if (scope_.origins.empty()) return std::nullopt;
    const auto& numbers = scope_.origins[index_of(feature)]->numbers;
    const auto found = numbers.find(attribute);
    return found == numbers.end() ? std::nullopt : std::optional(found->second);
  }

  [[nodiscard]] ValueRange evaluate() const {
    std::vector<ValueRange> stack;
    for (const auto& [symbol, number, selected] : program_) {
      if (symbol == 0) {
        const bool may_count = selected == nullptr || selected->value_or(true);
        const bool must_count = selected == nullptr || selected->value_or(false);
        const auto [low, high] = std::minmax({may_count ? number : 0, must_count ? number : 0});
        stack.push_back({low, high});
      } else if (symbol == 'f' || symbol == 'c') {
        for (double* end : {&stack.back().low, &stack.back().high})
          *end = symbol == 'f' ? std::floor(rounded(*end)) : std::ceil(rounded(*end));
      } else {
        const ValueRange right = stack.back();
        stack.pop_back();
        stack.back() = apply_operator(symbol, stack.back(), right);
      }
    }
    return {rounded(stack.back().low), rounded(stack.back().high)};
  }

  Formula spell_out(Comparison comparison, Decisions::iterator next) {
    if (++cases_ > most_arithmetic_cases) give_up_as_too_large();
    const auto [low, high] = evaluate();
    const bool defined = !std::isnan(low + high);
    const bool holds = defined && comparison_holds(comparison, low, 0.0);
    const bool settled = defined && holds == comparison_holds(comparison, high, 0.0) && (low >= 0 || high <= 0);
    if (settled || next == decisions_.end()) return Formula::constant(holds);

    Formula both;
    for (const bool selected : {true, false}) {
      next->second = selected;
      Formula rest = spell_out(comparison, std::next(next));
      const Literal taken(next->first, selected);
      if (rest == Formula::constant(false)) {
        both.operands.push_back(Formula::of(!taken));
      } else if (rest != Formula::constant(true)) {
        both.operands.push_back(Formula::implies(Formula::of(taken), std::move(rest)));
      }
    }
    next->second.reset();
    return both.operands.size() == 1 ? std::move(both.operands[0]) : std::move(both);
  }

  Scanner& scanner_;
  const UvlScope& scope_;
  Token start_;
  std::vector<Instruction> program_;
  Decisions decisions_;
  std::size_t cases_ = 0;
};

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

bool at_uvl_comparison(Scanner scanner) {
  // Arithmetic holds no Boolean operator, so the first one ends the search, as does a comparison inside parentheses.
  for (std::size_t depth = 0; !scanner.at_end(); scanner.any()) {
    if (scanner.accept("<=>") || scanner.accept("=>")) return false;
    if (accept_comparison(scanner, "==", "!=")) return depth == 0;
    const char next = scanner.peek();
    if (next == '&' || next == '|' || next == '!' || (next == ')' && depth-- == 0)) return false;
    if (next == '(' && ++depth > deepest_nesting) return false;
  }
  return false;
}

Formula read_uvl_comparison(Scanner& scanner, const UvlScope& scope) { return ComparisonReader(scanner, scope).read(); }

}  // namespace faultline::formats
