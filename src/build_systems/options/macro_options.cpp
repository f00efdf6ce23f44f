// An option is a macro that the sources test and leave to the user: they do not define it, or only unless it is
// defined.
#include <fmt/core.h>

#include <algorithm>

#include "build_systems/options/directives.hpp"
#include "build_systems/options/folding.hpp"
#include "build_systems/options/macro_options.hpp"
#include "build_systems/options/triage.hpp"
#include "project/project_files.hpp"
#include "source/preprocessor/if_expression.hpp"
#include "source/words.hpp"
#include "support/pattern.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

using Number = std::optional<std::int64_t>;
using ExpressionKind = source::IfExpression::Kind;

struct Macro {
  std::string tested_at;
  bool tested_by_value = false;
  std::set<std::int64_t> telling_values;  ///< those at which some condition changes
  Strings definitions;
  bool has_default = false;
  bool is_fixed = false;    ///< some definition is more than a default
  bool is_constant = true;  ///< no definition depends on anything else
  /// For an option: where it has each value, or none.
  std::vector<std::pair<Formula, Number>> states;
};

bool says_undefined(const std::string& condition, const std::string& name) {
  const source::IfExpression test = source::parse_if_expression(condition);
  return test.text == "!" && test.operands[0].kind == ExpressionKind::defined && test.operands[0].text == name;
}

class MacroSurvey {
 public:
  MacroSurvey(const OptionSearch& search, Draft& draft, std::set<std::string> set_by_makefiles)
      : search_(search),
        draft_(draft),
        scan_(scan_directives(search.source)),
        system_(probe_headers(search, scan_, true)),
        set_by_makefiles_(std::move(set_by_makefiles)) {}

  void run() {
    for (const SourceDirective& directive : scan_.directives) {
      if (directive.word == "define" || directive.word == "undef") note_definition(directive);
    }
    for (const SourceDirective& directive : scan_.directives) {
      if (directive.word == "if") note_test(source::parse_if_expression(directive.text), directive, true);
    }
    for (auto& [name, macro] : macros_) {
      if (!macro.tested_at.empty() && !macro.is_fixed && !name.starts_with('_') && !system_.macros.contains(name))
        decide(name, macro);
    }
    for (const SourceDirective& directive : scan_.directives) {
      if (directive.word == "error" || system_.missing.contains(directive.system_header())) forbid(directive);
    }
  }

 private:
  void note_definition(const SourceDirective& directive) {
    const std::string name = source::leading_identifier(directive.text);
    const std::size_t own = std::ranges::count_if(directive.conditions,
                                                  [&](const std::string& each) { return says_undefined(each, name); });
    Macro& macro = macros_[name];
    macro.definitions.emplace_back(trim(directive.text.substr(name.size())));
    macro.has_default |= own > 0;
    macro.is_fixed |= own == 0 || directive.word == "undef" || directive.text[name.size()] == '(';
    macro.is_constant &= own == directive.conditions.size() && directive.word == "define" &&
                         macro.definitions.front() == macro.definitions.back();
  }

  /// The value that a macro has if the user does not set it.
  Number usual_value(const source::IfExpression& leaf, std::size_t depth = 0) const {
    constexpr std::size_t deepest = 20;
    const auto own = macros_.find(leaf.text);
    const bool is_own = own != macros_.end() && !own->second.definitions.empty();
    if (depth > deepest || (is_own && !own->second.is_constant) || set_by_makefiles_.contains(leaf.text))
      return std::nullopt;
    if (!is_own && !system_.macros.contains(leaf.text)) return 0;
    if (leaf.kind == ExpressionKind::defined) return 1;
    const auto [known, is_new] = expanded_.try_emplace(leaf.text);
    if (!is_new) return known->second;
    return known->second = source::value_of(
               source::parse_if_expression(is_own ? own->second.definitions[0] : system_.macros.at(leaf.text)),
               [&](const source::IfExpression& inner) { return usual_value(inner, depth + 1); });
  }

  void note_comparison(const source::IfExpression& side, const source::IfExpression& other,
                       const std::string& relation) {
    const Number bound =
        source::value_of(other, [this](const source::IfExpression& leaf) { return usual_value(leaf); });
    if (side.kind != ExpressionKind::macro || !bound) return;
    std::set<std::int64_t>& values = macros_[side.text].telling_values;
    values.insert(*bound);
    if ((relation == ">" || relation == "<=") && *bound < INT64_MAX) values.insert(*bound + 1);
    if ((relation == "<" || relation == ">=") && *bound > 0) values.insert(*bound - 1);
  }

  void note_test(const source::IfExpression& expression, const SourceDirective& directive, bool as_truth) {
    static const std::map<std::string, std::string> mirrored{{"==", "=="}, {"!=", "!="}, {"<", ">"},
                                                             {">", "<"},   {"<=", ">="}, {">=", "<="}};
    if (expression.kind == ExpressionKind::macro || expression.kind == ExpressionKind::defined) {
      Macro& macro = macros_[expression.text];
      if (macro.tested_at.empty()) macro.tested_at = fmt::format("{}:{}", directive.file, directive.line);
      macro.tested_by_value |= expression.kind == ExpressionKind::macro;
      if (expression.kind == ExpressionKind::macro && as_truth) macro.telling_values.insert({0, 1});
      return;
    }
    if (const auto mirror = mirrored.find(expression.text); mirror != mirrored.end()) {
      note_comparison(expression.operands[0], expression.operands[1], expression.text);
      note_comparison(expression.operands[1], expression.operands[0], mirror->second);
    }
    const bool is_logical = expression.text == "!" || expression.text == "&&" || expression.text == "||";
    for (const source::IfExpression& operand : expression.operands) note_test(operand, directive, is_logical);
  }

  [[nodiscard]] std::string reason_against(const std::string& name, const Macro& macro) const {
    static const Pattern system(R"(HAVE_\w+|\w+_H_?|\w+_INCLUDED|[a-z0-9_]+)");
    if (system.matches_all_of(name) || names_other_platform(name)) return "it describes the system";
    if (set_by_makefiles_.contains(name)) return "the Makefile sets it";
    const bool has_values =
        macro.has_default ? !macro.telling_values.empty() : macro.tested_by_value || !scan_.used_in_code.contains(name);
    return has_values ? "" : fmt::format("no condition tells its values; to vary it, add features \"{}=VALUE\"", name);
  }

  void decide(const std::string& name, Macro& macro) {
    const Number usual = usual_value({ExpressionKind::macro, name});
    if (macro.has_default && usual && (*usual == 0 || *usual == 1)) macro.telling_values.insert({0, 1});
    if (const std::string reason = reason_against(name, macro); !reason.empty())
      return draft_.left_out.push_back({name, reason});
    std::set<std::int64_t> values = macro.telling_values;
    if (usual) values.erase(*usual);
    if (!macro.has_default && (values.empty() || values == std::set<std::int64_t>{1})) {
      const FeatureId feature = draft_.add_switch(name, macro.tested_at);
      follow(advice_for(name, search_.project_name, false), feature, draft_);
      macro.states = {{Formula::of({feature, true}), 1}, {Formula::of({feature, false}), std::nullopt}};
      return;
    }
    Strings texts;
    for (const std::int64_t value : values) texts.push_back(std::to_string(value));
    const std::string help = macro.tested_at + (macro.has_default && usual ? fmt::format("; default {}", *usual) : "");
    const std::vector<FeatureId>& features = draft_.entries[draft_.add_values(name, texts, help, false)].features;
    auto feature = features.begin();
    for (const std::int64_t value : values) macro.states.emplace_back(Formula::of({*feature++, true}), value);
    // With a default that is not known, the rule is left to the hunt.
    if (!macro.has_default || usual)
      macro.states.emplace_back(folded::negation(folded::any_of(features)), macro.has_default ? usual : std::nullopt);
  }

  void collect_options(const source::IfExpression& expression, Strings& names) const {
    const auto found = macros_.find(expression.text);
    if (found != macros_.end() && !found->second.states.empty() && std::ranges::count(names, expression.text) == 0)
      names.push_back(expression.text);
    for (const source::IfExpression& operand : expression.operands) collect_options(operand, names);
  }

  /// Where the expression is known to be `truth`, by trying the values of its options.
  Formula by_cases(const source::IfExpression& expression, bool truth, std::span<const std::string> open,
                   std::map<std::string, Number>& chosen) const {
    if (open.empty()) {
      const Number value = source::value_of(expression, [&](const source::IfExpression& leaf) -> Number {
        const auto found = chosen.find(leaf.text);
        if (found == chosen.end()) return usual_value(leaf);
        return leaf.kind == ExpressionKind::defined ? std::int64_t{found->second.has_value()}
                                                    : found->second.value_or(0);
      });
      return Formula::constant(value && (*value != 0) == truth);
    }
    std::vector<Formula> cases;
    for (const auto& [where, value] : macros_.at(open[0]).states) {
      chosen[open[0]] = value;
      cases.push_back(folded::all({where, by_cases(expression, truth, open.subspan(1), chosen)}));
    }
    return folded::any(std::move(cases));
  }

  [[nodiscard]] Formula surely(const source::IfExpression& expression, bool truth) const {
    constexpr std::size_t most_options = 3;
    if (expression.text == "!") return surely(expression.operands[0], !truth);
    if (expression.text == "&&" || expression.text == "||") {
      return ((expression.text == "&&") == truth ? folded::all : folded::any)(
          {surely(expression.operands[0], truth), surely(expression.operands[1], truth)});
    }
    Strings names;
    collect_options(expression, names);
    std::map<std::string, Number> chosen;
    return names.size() > most_options ? Formula::constant(false) : by_cases(expression, truth, names, chosen);
  }

  void forbid(const SourceDirective& directive) {
    std::vector<Formula> conditions;
    for (const std::string& condition : directive.conditions)
      conditions.push_back(surely(source::parse_if_expression(condition), true));
    const Formula reached = folded::all(std::move(conditions));
    // A file that no configuration can compile is not one that the build uses.
    if (reached == Formula::constant(true)) return;
    const std::string reason = directive.word == "error"
                                   ? fmt::format("{}:{}: #error {}", directive.file, directive.line, directive.text)
                                   : "not installed: " + directive.text;
    if (directive.word != "error" && reached.kind == Formula::Kind::feature)
      return draft_.pin({reached.feature, false}, reason);
    draft_.constrain(folded::never(reached), reason);
  }

  const OptionSearch& search_;
  Draft& draft_;
  DirectiveScan scan_;
  SystemHeaders system_;
  std::set<std::string> set_by_makefiles_;
  std::map<std::string, Macro> macros_;
  mutable std::map<std::string, Number> expanded_;
};

}  // namespace

void find_macro_options(const OptionSearch& search, Draft& draft, std::set<std::string> set_by_makefiles,
                        bool has_tests) {
  search.progress("Reading the preprocessor's conditions");
  MacroSurvey(search, draft, std::move(set_by_makefiles)).run();
  draft.guesses.emplace_back(
      "Any macro that the sources test but do not set counts as an option; ignore those that are none");
  if (draft.has_tests && !has_tests) draft.guesses.emplace_back("There seem to be no tests, so only builds are judged");
  draft.has_tests &= has_tests;
}

}  // namespace faultline::build_systems
