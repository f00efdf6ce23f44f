#include "source/preprocessor/if_expression.hpp"

#include <cstdlib>
#include <deque>
#include <map>

#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::source {
namespace {

struct BinaryOperator {
  int precedence = 0;
  std::int64_t (*apply)(std::int64_t, std::int64_t) = nullptr;
};

/// Sums and products wrap around, as compilers let them.
const std::map<std::string, BinaryOperator>& binary_operators() {
  using I = std::int64_t;
  using U = std::uint64_t;
  static const std::map<std::string, BinaryOperator> all{
      {"||", {1, [](I a, I b) { return I{a != 0 || b != 0}; }}},
      {"&&", {2, [](I a, I b) { return I{a != 0 && b != 0}; }}},
      {"|", {3, [](I a, I b) { return a | b; }}},
      {"^", {4, [](I a, I b) { return a ^ b; }}},
      {"&", {5, [](I a, I b) { return a & b; }}},
      {"==", {6, [](I a, I b) { return I{a == b}; }}},
      {"!=", {6, [](I a, I b) { return I{a != b}; }}},
      {"<", {7, [](I a, I b) { return I{a < b}; }}},
      {">", {7, [](I a, I b) { return I{a > b}; }}},
      {"<=", {7, [](I a, I b) { return I{a <= b}; }}},
      {">=", {7, [](I a, I b) { return I{a >= b}; }}},
      {"<<", {8, [](I a, I b) { return static_cast<I>(static_cast<U>(a) << (b & 63)); }}},
      {">>", {8, [](I a, I b) { return a >> (b & 63); }}},
      {"+", {9, [](I a, I b) { return static_cast<I>(static_cast<U>(a) + static_cast<U>(b)); }}},
      {"-", {9, [](I a, I b) { return static_cast<I>(static_cast<U>(a) - static_cast<U>(b)); }}},
      {"*", {10, [](I a, I b) { return static_cast<I>(static_cast<U>(a) * static_cast<U>(b)); }}},
      {"/", {10, [](I a, I b) { return b > 0 ? a / b : 0; }}},
      {"%", {10, [](I a, I b) { return b > 0 ? a % b : 0; }}}};
  return all;
}

class IfParser {
 public:
  explicit IfParser(const std::string& text) {
    static const Pattern token(R"(\w+|\|\||&&|[=!<>]=|<<|>>|\S)");
    for (const Pattern::Match& found : token.find_all(text)) tokens_.emplace_back(found.front());
  }

  IfExpression parse() {
    IfExpression whole = binary(1);
    return tokens_.empty() ? whole : IfExpression();
  }

 private:
  std::string take() {
    if (tokens_.empty()) return {};
    std::string token = std::move(tokens_.front());
    tokens_.pop_front();
    return token;
  }

  bool accept(std::string_view token) { return !tokens_.empty() && tokens_.front() == token && !take().empty(); }

  IfExpression binary(int least) {
    IfExpression left = unary();
    while (!tokens_.empty()) {
      const auto found = binary_operators().find(tokens_.front());
      if (found == binary_operators().end() || found->second.precedence < least) break;
      left = {IfExpression::Kind::operation, take(), 0, {left, binary(found->second.precedence + 1)}};
    }
    return left;
  }

  IfExpression unary() {
    const std::string token = take();
    if (token == "!" || token == "-" || token == "~" || token == "+")
      return {IfExpression::Kind::operation, token, 0, {unary()}};
    if (token == "(") {
      const IfExpression inner = binary(1);
      return accept(")") ? inner : IfExpression();
    }
    if (token == "defined") {
      const bool bracketed = accept("(");
      const IfExpression test{IfExpression::Kind::defined, take()};
      const bool is_name = !test.text.empty() && is_word_character(test.text[0]);
      return is_name && (!bracketed || accept(")")) ? test : IfExpression();
    }
    const auto first = static_cast<unsigned char>(token.empty() ? ' ' : token[0]);
    if (std::isdigit(first) != 0) return {IfExpression::Kind::number, {}, std::strtoll(token.c_str(), nullptr, 0)};
    if (std::isalpha(first) == 0 && first != '_') return {};
    if (!accept("(")) return {IfExpression::Kind::macro, token};
    for (int depth = 1; depth > 0 && !tokens_.empty();) {
      const std::string inner = take();
      depth += static_cast<int>(inner == "(") - static_cast<int>(inner == ")");
    }
    return {};
  }

  std::deque<std::string> tokens_;
};

}  // namespace

IfExpression parse_if_expression(const std::string& text) {
  // Parsing and evaluating recurse once for each level of nesting, which the length bounds.
  constexpr std::size_t longest = 2000;
  return text.size() > longest ? IfExpression() : IfParser(text).parse();
}

std::optional<std::int64_t> value_of(const IfExpression& expression, const LeafValue& leaf) {
  if (expression.kind == IfExpression::Kind::number) return expression.number;
  if (expression.kind == IfExpression::Kind::unknown) return std::nullopt;
  if (expression.kind != IfExpression::Kind::operation) return leaf(expression);
  const std::optional<std::int64_t> first = value_of(expression.operands[0], leaf);
  if (expression.operands.size() == 1) {
    if (!first) return std::nullopt;
    if (expression.text == "!") return *first == 0 ? 1 : 0;
    return expression.text == "~" ? ~*first : binary_operators().at(expression.text).apply(0, *first);
  }
  const std::optional<std::int64_t> second = value_of(expression.operands[1], leaf);
  if (first && second) return binary_operators().at(expression.text).apply(*first, *second);
  const std::optional<std::int64_t> known = first ? first : second;
  if (known && expression.text == (*known == 0 ? "&&" : "||")) return *known == 0 ? 0 : 1;
  return std::nullopt;
}

}  // namespace faultline::source
