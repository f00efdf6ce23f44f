#include "formats/models/pict.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "formats/feature_names.hpp"
#include "formats/formula_parser.hpp"
#include "formats/models/leniency.hpp"
#include "formats/scanner.hpp"
#include "formats/spreadsheet_number.hpp"
#include "model/cardinality.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

constexpr auto pict_operators =
    std::to_array<BinaryOperator>({{"OR", Formula::Kind::disjunction, 0}, {"AND", Formula::Kind::conjunction, 1}});
constexpr std::size_t most_pict_values = 1'000'000;

class PictReader {
 public:
  PictReader(const SourceText& source, const Warn& warn)
      : source_(source),
        warn_(warn),
        scanner_(source, {.line_comment = "#", .free_form = true, .keywords_ignore_case = true}),
        lines_(source.text) {
    model_.file = source.name;
  }

  FeatureModel read() && {
    std::vector<Token> parameter_lines;
    while (!scanner_.at_end() && !at_constraint()) {
      Token line = scanner_.until("");
      if (!line.text.starts_with('{')) parameter_lines.push_back(std::move(line));
    }
    if (parameter_lines.empty()) scanner_.fail_expected("a parameter", "write 'Name: value, value'");
    std::string root = "Parameters";
    while (source_.text.find(root) != std::string::npos) root += '_';
    model_.root = model_.add({root, true, 1});
    for (const Token& line : parameter_lines) read_parameter(line);
    if (out_of_range_.size() > 1) model_.constraints.push_back({at_most(1, out_of_range_), 1});
    while (!scanner_.at_end()) read_constraint();
    return std::move(model_);
  }

 private:
  struct Value {
    Token name;
    bool out_of_range = false;
    FeatureId feature{};
  };
  struct Parameter {
    std::vector<Value> values;
    bool numeric = false;
  };

  /// A parameter's name may hold anything, so a constraint is known by how it begins.
  [[nodiscard]] bool at_constraint() const {
    static const Pattern start(
        R"((?i)(?:if|not)[\s(]*|(?:(?:if|not)\b|[\s(])*(?:\[|is(?:posi|nega)tive\s*(?:\(|$)).*|\([\s(]*)");
    return start.matches_all_of(Scanner(scanner_).until("").text);
  }

  void read_parameter(const Token& line) {
    Scanner scanner(source_, {}, line.offset, line.offset + line.length);
    static const Pattern with_order(R"(([^@]*?)\s*@\s*[-\d.]+)");
    const std::string_view separator = line.text.find(':') == std::string::npos ? "," : ":";
    Token name = scanner.until(separator);
    if (const auto match = with_order.match(name.text)) name.text = std::string((*match)[1]);
    if (name.text.empty()) name.text = "Unnamed";
    if (!scanner.accept(separator))
      scanner.fail(line, "this line is no parameter of a PICT model", "write 'Name: value, value'");
    if (parameters_.contains(lower_case(name.text)))
      scanner.fail(name, "this parameter is already declared", "rename one");
    Parameter parameter;
    do {
      read_values(scanner, parameter.values);
      if (model_.size() + parameter.values.size() > most_pict_values)
        scanner.fail(name, fmt::format("the model has more values than the limit of {}", most_pict_values));
    } while (scanner.accept(","));
    if (parameter.values.size() == 1 && parameter.values[0].name.text.empty())
      tolerate(warn_, notice_at(source_, name, "this parameter has no values", "list them after the colon"),
               "it has the empty one");
    parameter.numeric = std::ranges::all_of(
        parameter.values, [](const Value& value) { return plain_number(value.name.text).has_value(); });

    Group choice{declare_feature(model_, source_, name, lines_.line_at(line.offset), true),
                 {},
                 1,
                 1,
                 lines_.line_at(line.offset)};
    for (Value& value : parameter.values) {
      // PICT allows a value twice.
      const Token full{name.text + '=' + value.name.text, value.name.offset, value.name.length};
      const std::optional<FeatureId> known = model_.find(full.text);
      value.feature =
          known ? *known : choice.children.emplace_back(declare_feature(model_, source_, full, choice.line));
      if (value.out_of_range && !known) out_of_range_.push_back(Formula::of(Literal(value.feature, true)));
    }
    model_.groups.push_back({*model_.root, {choice.parent}, 1, 1, choice.line});
    model_.groups.push_back(std::move(choice));
    parameters_[lower_case(name.text)] = std::move(parameter);
    parameter_names_.push_back(name.text);
  }

  void read_values(Scanner& scanner, std::vector<Value>& values) const {
    const bool out_of_range = scanner.accept("~");
    Token name = scanner.until(",|");
    scanner.until(",");  // aliases
    if (name.text.starts_with('<') && name.text.ends_with('>')) {
      const auto other = parameters_.find(lower_case(name.text.substr(1, name.text.size() - 2)));
      if (other != parameters_.end()) return void(std::ranges::copy(other->second.values, std::back_inserter(values)));
    }
    const std::size_t weight = name.text.rfind('(');
    if (weight != std::string::npos && name.text.ends_with(')') &&
        plain_number(trim(name.text.substr(weight + 1, name.text.size() - weight - 2)))) {
      name.text = std::string(trim(name.text.substr(0, weight)));
    }
    // As in PICT, an empty value counts. But a comma after the last of some numbers does not turn them into text.
    const auto is_number = [](const Value& value) { return plain_number(value.name.text).has_value(); };
    if (!name.text.empty() || !scanner.at_end() || values.empty() || !std::ranges::all_of(values, is_number))
      values.push_back({std::move(name), out_of_range});
  }

  /// PICT passes over a constraint that names an unknown parameter.
  void read_constraint() {
    try {
      read_known_constraint();
    } catch (const MeaninglessRule& rule) {
      tolerate(warn_, rule.notice, "this constraint is left out, as PICT leaves it out");
      while (!scanner_.at_end() && !scanner_.accept(";")) {
        const char next = scanner_.peek();
        next == '"' || next == '[' ? read_delimited(next == '[' ? ']' : next) : scanner_.any();
      }
    }
  }

  /// The text up to `end`, after the one character that opens it. A backslash takes the next character as it is.
  Token read_delimited(char end) {
    const std::string& text = source_.text;
    const std::size_t start = scanner_.offset();
    Token token{.offset = start + 1};
    std::size_t at = start + 1;
    for (; at < text.size() && text[at] != end; ++at) {
      if (text[at] == '\\' && at + 1 < text.size() &&
          std::string_view("\\\"])").find(text[at + 1]) != std::string_view::npos)
        ++at;
      token.text += text[at];
    }
    if (at == text.size()) scanner_.fail({"", start, 1}, fmt::format("no '{}' closes this", end), "add it");
    token.length = at - token.offset;
    scanner_.take(at + 1 - start);
    return token;
  }

  /// IsNegative(P) holds where P has a value with "~". Without a name, it asks for any parameter that has.
  Formula read_sign_test(bool asks_negative) {
    if (scanner_.peek() != '(') scanner_.fail_expected("'('");
    const Token name = read_delimited(')');
    std::vector<Formula> negative = out_of_range_;
    if (!trim(name.text).empty()) {
      negative.clear();
      for (const Value& value : parameter_named(name).values) {
        if (value.out_of_range) negative.push_back(Formula::of(Literal(value.feature, true)));
      }
    }
    return asks_negative ? Formula::any(std::move(negative)) : Formula::negation(Formula::any(std::move(negative)));
  }

  void read_known_constraint() {
    const std::size_t line = lines_.line_at(scanner_.offset());
    const bool conditional = scanner_.accept("IF");
    Formula formula = read_predicate();
    if (conditional) {
      const Formula condition = std::move(formula);
      scanner_.expect("THEN");
      formula = Formula::implies(condition, read_predicate());
      if (scanner_.accept("ELSE"))
        formula = Formula::all({formula, Formula::implies(Formula::negation(condition), read_predicate())});
    }
    scanner_.expect(";");
    model_.constraints.push_back({std::move(formula), line});
  }

  Formula read_predicate() {
    return parse_formula(scanner_, {"NOT", pict_operators},
                         [&](Scanner&) { return scanner_.peek() == '(' ? std::nullopt : std::optional(read_term()); });
  }

  Formula read_term() {
    if (scanner_.accept("IsNegative")) return read_sign_test(true);
    if (scanner_.accept("IsPositive")) return read_sign_test(false);
    const Parameter& parameter = read_parameter_name();
    if (scanner_.accept("NOT")) return Formula::negation(read_relation(parameter));
    return read_relation(parameter);
  }

  Formula read_relation(const Parameter& parameter) {
    if (scanner_.accept("LIKE")) {
      std::string pattern;
      for (const char letter : read_constant(parameter))
        pattern += letter == '[' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
      return values_where(parameter, [&](const std::string& value) {
        return fnmatch(pattern.c_str(), value.c_str(), FNM_CASEFOLD) == 0;
      });
    }
    if (scanner_.accept("IN")) {
      scanner_.expect("{");
      std::vector<Formula> members;
      do {
        members.push_back(compared(parameter, Comparison::equal, read_constant(parameter)));
      } while (scanner_.accept(","));
      scanner_.expect("}");
      return Formula::any(std::move(members));
    }
    const std::optional<Comparison> relation = accept_comparison(scanner_, "=", "<>");
    if (!relation) scanner_.fail_expected("a relation", "PICT has =, <>, <, <=, >, >=, LIKE and IN");
    if (scanner_.peek() != '[') return compared(parameter, *relation, read_constant(parameter));

    const Token place = Scanner(scanner_).until("]");
    const Parameter& other = read_parameter_name();
    if (other.numeric != parameter.numeric)
      scanner_.fail(place, "this compares numbers with text", "compare parameters of one type");
    std::vector<Formula> cases;
    cases.reserve(other.values.size());
    for (const Value& value : other.values)
      cases.push_back(
          Formula::implies(Formula::of(Literal(value.feature, true)), compared(parameter, *relation, value.name.text)));
    return Formula::all(std::move(cases));
  }

  std::string read_constant(const Parameter& parameter) {
    const bool quoted = scanner_.peek() == '"';
    const Token constant = quoted ? read_delimited('"') : scanner_.until(" \t,;)}");
    if (parameter.numeric ? quoted || !plain_number(constant.text) : !quoted) {
      scanner_.fail(constant,
                    parameter.numeric ? "the parameter's values are numbers" : "the parameter's values are text",
                    parameter.numeric ? "write a number without quotes" : "write the value in double quotes");
    }
    return constant.text;
  }

  static Formula compared(const Parameter& parameter, Comparison relation, const std::string& constant) {
    return values_where(parameter, [&](const std::string& value) {
      return parameter.numeric ? comparison_holds(relation, *plain_number(value), *plain_number(constant))
                               : comparison_holds(relation, lower_case(value), lower_case(constant));
    });
  }

  template <typename Matches>
  static Formula values_where(const Parameter& parameter, Matches matches) {
    std::vector<Formula> features;
    for (const Value& value : parameter.values) {
      if (matches(value.name.text)) features.push_back(Formula::of(Literal(value.feature, true)));
    }
    return features.size() == 1 ? features[0] : Formula::any(std::move(features));
  }

  const Parameter& read_parameter_name() {
    if (scanner_.peek() != '[') scanner_.fail_expected("'['");
    return parameter_named(read_delimited(']'));
  }

  [[nodiscard]] const Parameter& parameter_named(const Token& name) const {
    const auto found = parameters_.find(lower_case(trim(name.text)));
    if (found != parameters_.end()) return found->second;
    throw MeaninglessRule{notice_at(source_, name, fmt::format("unknown parameter '{}'", name.text),
                                    did_you_mean(name.text, parameter_names_, "declare it above"))};
  }

  const SourceText& source_;
  const Warn& warn_;
  Scanner scanner_;
  LineIndex lines_;
  FeatureModel model_;
  std::map<std::string, Parameter> parameters_;  ///< by name in lower case
  std::vector<std::string> parameter_names_;
  std::vector<Formula> out_of_range_;
};

}  // namespace

FeatureModel parse_pict(const SourceText& source, const Warn& warn) { return PictReader(source, warn).read(); }

}  // namespace faultline::formats
