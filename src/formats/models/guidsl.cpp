#include "formats/models/guidsl.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "formats/feature_names.hpp"
#include "formats/formula_parser.hpp"
#include "formats/models/tree_walk.hpp"
#include "formats/scanner.hpp"
#include "logic/model_rewriting.hpp"
#include "model/cardinality.hpp"

namespace faultline::formats {
namespace {

constexpr std::string_view all_concrete = "//NoAbstractFeatures";
constexpr auto guidsl_operators = std::to_array<BinaryOperator>({{"iff", Formula::Kind::equivalence, 0, true},
                                                                 {"implies", Formula::Kind::implication, 1, true},
                                                                 {"or", Formula::Kind::disjunction, 2},
                                                                 {"and", Formula::Kind::conjunction, 3}});

class GuidslReader {
 public:
  explicit GuidslReader(const SourceText& source)
      : scanner_(source, {.line_comment = "//", .block_comments = true, .free_form = true}), lines_(source.text) {
    model_.file = source.name;
  }

  FeatureModel read() && {
    std::vector<Rule> rules;
    do {
      rules.push_back(read_rule());
    } while (!scanner_.at_end() && scanner_.peek() != '%' && scanner_.peek() != '#');
    for (const Rule& rule : rules) add_rule(rule);
    if (scanner_.accept("%%")) {
      while (!scanner_.at_end() && scanner_.peek() != '#') {
        const std::size_t line = lines_.line_at(scanner_.offset());
        model_.constraints.push_back({read_formula(false), line});
        scanner_.expect(";");
      }
    }
    if (!scanner_.at_end()) scanner_.expect("##");  // annotations follow
    return std::move(model_);
  }

 private:
  struct Term {
    Token name;
    bool mandatory = true;
    bool repeated = false;  ///< its own alternatives are an or-group
  };
  struct Pattern {
    std::vector<Term> terms;
    std::optional<Token> label;
  };
  struct Rule {
    Token parent;
    std::vector<Pattern> patterns;
  };

  Rule read_rule() {
    Rule rule{scanner_.name("a feature")};
    if (!compound_.insert(rule.parent.text).second)
      scanner_.fail(rule.parent, "this feature has a second rule", "join the two");
    scanner_.expect(":");
    do {
      rule.patterns.push_back(read_pattern());
    } while (scanner_.accept("|"));
    scanner_.expect(";");
    return rule;
  }

  Pattern read_pattern() {
    Pattern pattern;
    do {
      const bool bracketed = scanner_.accept("[");
      Term& term = pattern.terms.emplace_back(Term{scanner_.name("a feature"), !bracketed});
      if (bracketed) scanner_.expect("]");
      if (!bracketed && scanner_.accept("*")) term.mandatory = false;
      term.repeated = !bracketed && (!term.mandatory || scanner_.accept("+"));
    } while (scanner_.peek() != ':' && scanner_.peek() != '|' && scanner_.peek() != ';');
    if (scanner_.accept("::")) pattern.label = scanner_.name("the pattern's name");
    if (!pattern.label && (pattern.terms.size() > 1 || !pattern.terms[0].mandatory))
      scanner_.fail_expected("':: NAME'");
    return pattern;
  }

  /// The grammar needs a name for every pattern; FeatureIDE makes those that are no features from "_" and a
  /// neighbour's.
  static bool stands_for_its_term(const Pattern& pattern) {
    const std::string& term = pattern.terms[0].name.text;
    return !pattern.label ||
           (pattern.terms.size() == 1 && (pattern.label->text == term + '_' || pattern.label->text == '_' + term));
  }

  void add_rule(const Rule& rule) {
    const Pattern& first = rule.patterns[0];
    if (!model_.root) {
      const std::string& only = first.terms[0].name.text;
      const bool wraps_root = rule.patterns.size() == 1 && first.terms.size() == 1 && rule.parent.text == only + '_' &&
                              first.label && first.label->text == '_' + only;
      model_.root = declare(wraps_root ? first.terms[0] : Term{rule.parent});
      if (wraps_root) return;
    }
    const FeatureId parent = feature_named(model_, scanner_.source(), rule.parent);
    if (rule.patterns.size() == 1 && first.label && first.label->text == '_' + rule.parent.text)
      return add_terms(parent, first);
    Group group{
        parent, {}, 1, repeated_.contains(parent) ? rule.patterns.size() : 1, lines_.line_at(rule.parent.offset)};
    for (const Pattern& pattern : rule.patterns) {
      if (stands_for_its_term(pattern)) {
        group.children.push_back(declare(pattern.terms[0]));
      } else {
        compound_.insert(pattern.label->text);
        add_terms(group.children.emplace_back(declare({*pattern.label})), pattern);
      }
    }
    model_.groups.push_back(std::move(group));
  }

  void add_terms(FeatureId parent, const Pattern& pattern) {
    for (const Term& term : pattern.terms) {
      model_.groups.push_back({parent, {declare(term)}, term.mandatory ? 1U : 0U, 1, lines_.line_at(term.name.offset)});
    }
  }

  FeatureId declare(const Term& term) {
    const bool abstract = compound_.contains(term.name.text) && !scanner_.source().text.starts_with(all_concrete);
    const FeatureId feature =
        declare_feature(model_, scanner_.source(), term.name, lines_.line_at(term.name.offset), abstract);
    if (term.repeated) repeated_.insert(feature);
    return feature;
  }

  Formula read_formula(bool in_choice) {
    return parse_formula(scanner_, {"not", guidsl_operators}, [&](Scanner&) -> std::optional<Formula> {
      if (scanner_.peek() == '(') return std::nullopt;
      const Token name = scanner_.name("a feature");
      if (name.text != "choose1") return Formula::of(Literal(feature_named(model_, scanner_.source(), name), true));
      if (in_choice) scanner_.fail(name, "choose1 cannot hold another choose1", "state the inner one on its own");
      scanner_.expect("(");
      std::vector<Formula> choices;
      do {
        choices.push_back(read_formula(true));
      } while (scanner_.accept(","));
      scanner_.expect(")");
      return Formula::all({at_least(1, choices), at_most(1, choices)});
    });
  }

  Scanner scanner_;
  LineIndex lines_;
  FeatureModel model_;
  std::set<std::string> compound_;
  std::set<FeatureId> repeated_;
};

std::string guidsl_formula(const FeatureModel& model, const Formula& formula) {
  if (formula.kind == Formula::Kind::feature) return model[formula.feature].name;
  std::vector<std::string> operands;
  for (const Formula& operand : formula.operands) {
    const std::string text = guidsl_formula(model, operand);
    operands.push_back(operand.kind == Formula::Kind::feature ? text : '(' + text + ')');
  }
  if (formula.kind == Formula::Kind::negation) return "not " + operands[0];
  const std::string_view symbol = std::ranges::find(guidsl_operators, formula.kind, &BinaryOperator::kind)->symbol;
  return fmt::format("{}", fmt::join(operands, fmt::format(" {} ", symbol)));
}

}  // namespace

FeatureModel parse_guidsl(const SourceText& source) { return GuidslReader(source).read(); }

std::string guidsl_text(const FeatureModel& model) {
  const FeatureModel simple = with_simple_groups(with_root(model), false);
  const std::vector<TreeEntry> entries = walk_tree(simple);
  std::vector<std::vector<TreeEntry>> children(simple.size());
  for (const TreeEntry& entry : std::span(entries).subspan(1)) children[index_of(entry.group->parent)].push_back(entry);

  std::string rules;
  bool has_concrete_parent = false;
  for (const TreeEntry& entry : entries) {
    std::vector<std::string> terms;
    for (const TreeEntry& child : children[index_of(entry.feature)]) {
      const std::string& name = simple[child.feature].name;
      terms.push_back(kind_of(*child.group) == GroupKind::optional ? '[' + name + ']' : name);
    }
    if (terms.empty()) continue;
    const Feature& parent = simple[entry.feature];
    has_concrete_parent |= !parent.abstract;
    rules += kind_of(*children[index_of(entry.feature)][0].group) == GroupKind::alternative
                 ? fmt::format("{} : {} ;\n\n", parent.name, fmt::join(terms, " | "))
                 : fmt::format("{0} : {1} :: _{0} ;\n\n", parent.name, fmt::join(terms, " "));
  }
  if (rules.empty()) rules = fmt::format("{0}_ : {0} :: _{0} ;\n\n", simple[*simple.root].name);
  if (!simple.constraints.empty()) rules += "%%\n\n";
  for (const Constraint& constraint : simple.constraints) rules += guidsl_formula(simple, constraint.formula) + " ;\n";
  return has_concrete_parent ? fmt::format("{}\n{}", all_concrete, rules) : rules;
}

}  // namespace faultline::formats
