// Evaluates an #if for all configurations at once. A value is a list of numbers, each with its condition, so that
// `A || B || C` costs three steps and not eight cases. Only where the shape of the expression differs between
// configurations is it evaluated case by case.

#include "scanning/reading/arithmetic.hpp"

#include <algorithm>
#include <charconv>
#include <map>

namespace faultline::scanning {
namespace {

constexpr std::size_t most_cases_of_an_if = 4096;
constexpr std::size_t deepest_if = 256;

struct Number {
  std::uint64_t bits = 0;
  bool is_unsigned = false;
  auto operator<=>(const Number&) const = default;
};

using Value = std::map<Number, Condition>;

Number truth(bool value) { return {value ? 1U : 0U}; }

Number number_in(std::string text) {
  std::erase(text, '\'');
  const char mark = text.size() > 1 && text[0] == '0' ? static_cast<char>(text[1] | ' ') : '\0';
  const int base = mark == 'x' ? 16 : mark == 'b' ? 2 : mark == '\0' ? 10 : 8;
  Number number;
  std::from_chars(text.data() + (base == 16 || base == 2 ? 2 : 0), text.data() + text.size(), number.bits, base);
  number.is_unsigned = text.find_first_of("uU") != std::string::npos || number.bits > INT64_MAX;
  return number;
}

Number character_in(std::string_view text) {
  text.remove_prefix(std::min(text.find('\'') + 1, text.size() - 1));
  if (text[0] != '\\' || text.size() < 2) return {static_cast<std::uint64_t>(text[0])};
  if (const std::size_t code = std::string_view("abtnvfr").find(text[1]); code != std::string_view::npos)
    return {'\a' + code};
  const bool is_code = text[1] == 'x' || (text[1] >= '0' && text[1] <= '7');
  return is_code ? number_in('0' + std::string(text.substr(1))) : Number{static_cast<std::uint64_t>(text[1])};
}

int precedence_of(std::string_view sign) {
  static const std::map<std::string_view, int> all{{"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4},  {"&", 5},  {"==", 6},
                                                   {"!=", 6}, {"<", 7},  {">", 7}, {"<=", 7}, {">=", 7}, {"<<", 8},
                                                   {">>", 8}, {"+", 9},  {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10}};
  const auto found = all.find(sign);
  return found == all.end() ? 0 : found->second;
}

/// Sums and products wrap around, and a division by 0 gives 0.
Number apply(std::string_view sign, Number a, Number b) {
  const bool is_unsigned = a.is_unsigned || b.is_unsigned;
  const auto x = static_cast<std::int64_t>(a.bits);
  const auto y = static_cast<std::int64_t>(b.bits);
  const std::strong_ordering order = is_unsigned ? a.bits <=> b.bits : x <=> y;
  if (sign == "||") return truth(x != 0 || y != 0);
  if (sign == "&&") return truth(x != 0 && y != 0);
  if (sign == "==" || sign == "!=") return truth((x == y) == (sign == "=="));
  if (sign == "<" || sign == ">=") return truth(std::is_lt(order) == (sign == "<"));
  if (sign == ">" || sign == "<=") return truth(std::is_gt(order) == (sign == ">"));
  if (sign == "<<") return {a.bits << (b.bits % 64), a.is_unsigned};
  if (sign == ">>")
    return {a.is_unsigned ? a.bits >> (b.bits % 64) : static_cast<std::uint64_t>(x >> (b.bits % 64)), a.is_unsigned};
  std::uint64_t quotient = 0 - a.bits;
  if (is_unsigned || y != -1) quotient = y == 0 ? 0 : is_unsigned ? a.bits / b.bits : static_cast<std::uint64_t>(x / y);
  const std::map<char, std::uint64_t> results{
      {'|', a.bits | b.bits}, {'^', a.bits ^ b.bits}, {'&', a.bits & b.bits}, {'+', a.bits + b.bits},
      {'-', a.bits - b.bits}, {'*', a.bits * b.bits}, {'/', quotient},        {'%', a.bits - quotient * b.bits}};
  return {results.at(sign[0]), is_unsigned};
}

class Evaluation {
 public:
  Evaluation(const Tokens& tokens, Condition where, const Spellings& spellings) : spellings_(spellings), where_(where) {
    for (Token token : tokens) {
      token.presence &= where;
      if (!token.presence.is_never()) tokens_.push_back(token);
    }
  }

  /// Worth nothing if `split` is set afterwards.
  Condition evaluate() { return where_not_zero(choice()); }

  Condition split;  ///< a part of the condition in which the expression has another shape

 private:
  static Condition where_not_zero(const Value& value) {
    Condition where;
    for (const auto& [number, condition] : value) where |= number.bits == 0 ? Condition() : condition;
    return where;
  }

  static void add(Value& value, Number number, Condition where) {
    if (!where.is_never()) value[number] |= where;
  }

  /// The next sign, or else nothing.
  std::string_view sign() {
    if (at_ == tokens_.size() || !split.is_never()) return {};
    if (tokens_[at_].presence != where_) split = tokens_[at_].presence;
    return split.is_never() && tokens_[at_].kind == Token::Kind::sign ? spellings_.text(tokens_[at_].text)
                                                                      : std::string_view();
  }

  bool accept(std::string_view wanted) { return sign() == wanted && ++at_ > 0; }

  Value choice() {
    Value test = binary(1);
    if (!accept("?")) return test;
    const Condition chosen = where_not_zero(test);
    Value value;
    for (const auto& [number, where] : nested(&Evaluation::choice)) add(value, number, where & chosen);
    accept(":");
    for (const auto& [number, where] : nested(&Evaluation::choice)) add(value, number, where - chosen);
    return value;
  }

  Value nested(Value (Evaluation::*part)()) {
    if (++depth_ > deepest_if) throw Unreadable{tokens_[0].site, "this condition is nested too deeply"};
    Value value = (this->*part)();
    --depth_;
    return value;
  }

  Value combined(std::string_view operation, const Value& left, const Value& right) {
    Value value;
    for (const auto& [a, here] : left) {
      for (const auto& [b, there] : right) add(value, apply(operation, a, b), here & there);
    }
    if (value.size() > most_cases_of_an_if) throw Unreadable{tokens_[0].site, "this condition has too many values"};
    return value;
  }

  Value binary(int least) {
    Value left = unary();
    for (std::string_view operation; precedence_of(operation = sign()) >= least;) {
      ++at_;
      left = combined(operation, left, binary(precedence_of(operation) + 1));
    }
    return left;
  }

  Value unary() {
    if (at_ < tokens_.size() && tokens_[at_].kind != Token::Kind::sign) return atoms();
    if (accept("(")) {
      Value inner = nested(&Evaluation::choice);
      accept(")");
      return inner;
    }
    const Value zero{{Number(), where_}};
    if (accept("!")) return combined("==", zero, nested(&Evaluation::unary));
    if (accept("-")) return combined("-", zero, nested(&Evaluation::unary));
    if (accept("~")) return combined("^", {{Number{UINT64_MAX}, where_}}, nested(&Evaluation::unary));
    return accept("+") ? nested(&Evaluation::unary) : zero;
  }

  /// The alternatives of one operand, such as the 1 and the 0 of a macro that is defined either way.
  Value atoms() {
    Value value;
    const Condition first = tokens_[at_].presence;
    for (Condition left = where_; !left.is_never(); left -= tokens_[at_++].presence) {
      if (at_ == tokens_.size() || tokens_[at_].kind == Token::Kind::sign ||
          !(tokens_[at_].presence - left).is_never()) {
        if (split.is_never()) split = first;
        break;
      }
      const Token& token = tokens_[at_];
      const std::string& text = spellings_.text(token.text);
      const Number number = token.kind == Token::Kind::number    ? number_in(text)
                            : token.kind == Token::Kind::literal ? character_in(text)
                                                                 : Number();
      add(value, truth(true), token.presence & token.value);
      add(value, number, token.presence - token.value);
    }
    // A question that this compiler does not know, such as __has_feature(x), is answered with no.
    for (int depth = 0; at_ < tokens_.size() && split.is_never() && (depth > 0 || sign() == "("); ++at_)
      depth += static_cast<int>(tokens_[at_].text == '(') - static_cast<int>(tokens_[at_].text == ')');
    return value;
  }

  const Spellings& spellings_;
  Condition where_;
  Tokens tokens_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

Condition where_true(const Tokens& tokens, Condition where, const Spellings& spellings) {
  Condition result;
  std::vector<Condition> cases{where};
  for (std::size_t tried = 0; !cases.empty(); ++tried) {
    if (tried > most_cases_of_an_if) throw Unreadable{tokens[0].site, "this condition has too many forms"};
    const Condition part = cases.back();
    cases.pop_back();
    Evaluation evaluation(tokens, part, spellings);
    const Condition value = evaluation.evaluate();
    if (evaluation.split.is_never()) {
      result |= value;
    } else {
      cases.insert(cases.end(), {evaluation.split, part - evaluation.split});
    }
  }
  return result;
}

}  // namespace faultline::scanning
