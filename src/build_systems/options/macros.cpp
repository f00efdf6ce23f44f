#include "build_systems/options/macros.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "build_systems/options/folding.hpp"
#include "project/project_files.hpp"
#include "source/words.hpp"
#include "support/pattern.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

using ExpressionKind = source::IfExpression::Kind;

/// Also where a tool for documentation is let in too.
bool says_undefined(const source::IfExpression& test, const std::string& name) {
  if (test.text == "||" && is_for_documentation(test.operands[1].text)) return says_undefined(test.operands[0], name);
  return test.text == "!" && test.operands[0].kind == ExpressionKind::defined && test.operands[0].text == name;
}

std::string body_of(const SourceDirective& definition) {
  return std::string(trim(definition.text.substr(source::leading_identifier(definition.text).size())));
}

bool is_document(const std::filesystem::path& file) {
  static const Pattern document(
      R"((?i)(^|/)(readme|install|faq|building|config)[^/.]*$|\.(md|txt|rst|adoc|html|[1-8])$)");
  return document.occurs_in(file.string()) && !project::looks_like_test(file);
}

bool is_build_file(const std::filesystem::path& file) {
  static const Pattern build_file(
      R"((?i)(gnu)?makefile.*|cmakelists\.txt|configure(\.ac)?|meson\.build|.*\.(mk|cmake|cmakein|in|m4|meson))");
  return build_file.matches_all_of(file.filename().string());
}

std::set<std::string> words_of_files(const std::filesystem::path& folder,
                                     bool (*counts)(const std::filesystem::path&)) {
  static const Pattern word(R"((?:-D)?(\w+))");
  std::set<std::string> words;
  for (const std::filesystem::path& file : project::files_in(folder)) {
    const std::string text = counts(file) ? read_bytes(folder / file) : "";
    for (const Pattern::Match& match : word.find_all(text)) words.emplace(match[1]);
  }
  return words;
}

}  // namespace

bool is_for_documentation(const std::string& macro) {
  static const Pattern tool("(?i)doxygen|(^|_)(documentation|gtk_doc|docgen|docs_only)(_|$)");
  return tool.occurs_in(macro);
}

void Macro::follow(FeatureId feature, MacroValue otherwise) {
  states = {{Formula::of({feature, true}), 1}, {Formula::of({feature, false}), otherwise}};
}

void Macro::follow(std::span<const FeatureId> features, const std::set<std::int64_t>& values) {
  auto feature = features.begin();
  for (const std::int64_t value : values) states.emplace_back(Formula::of({*feature++, true}), value);
}

Macros::Macros(const OptionSearch& search, const std::set<std::string>& files)
    : scan(scan_directives(search.source, files)),
      system(probe_headers(search, scan)),
      in_build_files(words_of_files(search.source, is_build_file)),
      documented(words_of_files(search.source, is_document)) {
  for (const SourceDirective& directive : scan.directives) {
    if (directive.word == "define" || directive.word == "undef") note_definition(directive);
  }
  for (std::size_t at = 0; at < scan.directives.size(); ++at) {
    const SourceDirective& directive = scan.directives[at];
    if (directive.word != "if") continue;
    next_ = &scan.directives[std::min(at + 1, scan.directives.size() - 1)];
    guards_error_ = next_->word == "error" && next_->conditions.size() > directive.conditions.size();
    note_test(source::parse_if_expression(directive.text), directive, true);
  }
  // A default of 0 or 1 makes a switch, even if only code looks at it.
  const auto is_binary = [](const SourceDirective* each) { return body_of(*each) == "0" || body_of(*each) == "1"; };
  for (auto& [name, macro] : all) {
    if (macro.has_default && std::ranges::all_of(macro.definitions, is_binary)) macro.telling_values.insert({0, 1});
  }
}

void Macros::note_definition(const SourceDirective& directive) {
  const std::string name = source::leading_identifier(directive.text);
  std::size_t own = 0;
  for (const std::string& condition : directive.conditions) {
    const source::IfExpression test = source::parse_if_expression(condition);
    if (condition == "0" || (test.operands.empty() && is_for_documentation(test.text))) return;
    own += says_undefined(test, name) ? 1 : 0;
  }
  Macro& macro = all[name];
  macro.definitions.push_back(&directive);
  macro.has_default |= own > 0;
  macro.is_fixed |= own == 0 || directive.word == "undef" || directive.text[name.size()] == '(';
  macro.is_constant &= own == directive.conditions.size() && directive.word == "define" &&
                       body_of(*macro.definitions.front()) == body_of(directive);
}

MacroValue Macros::usual_value(const source::IfExpression& leaf, std::size_t depth) const {
  constexpr std::size_t deepest = 20;
  const auto own = all.find(leaf.text);
  const bool is_own = own != all.end() && !own->second.definitions.empty();
  const bool is_the_systems = system.macros.contains(leaf.text);
  const bool may_be_set = (own != all.end() && !own->second.states.empty()) ||
                          (in_build_files.contains(leaf.text) && !is_the_systems && !(is_own && own->second.is_fixed));
  if (depth > deepest || (is_own && !own->second.is_constant) || may_be_set) return std::nullopt;
  if (!is_own && !is_the_systems) return 0;
  if (leaf.kind == ExpressionKind::defined) return 1;
  const auto [known, is_new] = expanded_.try_emplace(leaf.text);
  if (!is_new) return known->second;
  return known->second = source::value_of(
             source::parse_if_expression(is_own ? body_of(*own->second.definitions[0]) : system.macros.at(leaf.text)),
             [&](const source::IfExpression& inner) { return usual_value(inner, depth + 1); });
}

MacroValue Macros::default_of(const std::string& name) const {
  const auto own = all.find(name);
  if (own == all.end() || own->second.definitions.empty() || !own->second.is_constant) return std::nullopt;
  return source::value_of(source::parse_if_expression(body_of(*own->second.definitions[0])),
                          [this](const source::IfExpression& inner) { return usual_value(inner); });
}

/// Where the comparison guards an `#error`, only the last value that it allows is worth a build.
void Macros::note_comparison(const source::IfExpression& side, const source::IfExpression& other,
                             const std::string& relation) {
  const MacroValue bound =
      source::value_of(other, [this](const source::IfExpression& leaf) { return usual_value(leaf); });
  if (side.kind != ExpressionKind::macro || !bound) return;
  std::set<std::int64_t>& values = all[side.text].telling_values;
  const bool is_strict = relation == "<" || relation == ">";
  if (!guards_error_ || (relation != "<=" && relation != ">=")) values.insert(*bound);
  if (guards_error_ && is_strict) return;
  if ((relation == ">" || relation == "<=") && *bound < INT64_MAX) values.insert(*bound + 1);
  if ((relation == "<" || relation == ">=") && *bound > 0) values.insert(*bound - 1);
}

void Macros::note_test(const source::IfExpression& expression, const SourceDirective& directive, bool as_truth) {
  static const std::map<std::string, std::string> mirrored{{"==", "=="}, {"!=", "!="}, {"<", ">"},
                                                           {">", "<"},   {"<=", ">="}, {">=", "<="}};
  if (expression.kind == ExpressionKind::macro || expression.kind == ExpressionKind::defined) {
    Macro& macro = all[expression.text];
    if (macro.tested_at.empty()) macro.tested_at = fmt::format("{}:{}", directive.file, directive.line);
    const bool gives_default = next_->word == "define" && source::leading_identifier(next_->text) == expression.text;
    macro.is_checked |= guards_error_;
    macro.tested_by_value |= expression.kind == ExpressionKind::macro;
    macro.tested_by_presence |= expression.kind == ExpressionKind::defined && !gives_default && !guards_error_;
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

}  // namespace faultline::build_systems
