// Finds the places where a small bug can be seeded, with the classic mutation operators. Every mutant is later compiled
// behind a run-time switch, and one that does not compile would break the build for all. So the walk skips whatever
// must be a constant expression, and offers only replacements that are valid for the same operand types.
#include "source/mutation/mutation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "source/parsing/syntax_tree.hpp"
#include "support/wording.hpp"

namespace faultline::source {
namespace {

struct OperatorChange {
  std::string_view kind;
  std::vector<std::string_view> replacements;
};

/// No replacement needs narrower types than the operator that it replaces.
const std::map<std::string_view, OperatorChange>& operator_changes() {
  static const std::map<std::string_view, OperatorChange> changes{
      {"+", {"AOR", {"-"}}},       {"-", {"AOR", {"+"}}},       {"*", {"AOR", {"/", "+"}}},
      {"/", {"AOR", {"*"}}},       {"%", {"AOR", {"/"}}},       {"<", {"ROR", {"<=", ">"}}},
      {"<=", {"ROR", {"<", ">"}}}, {">", {"ROR", {">=", "<"}}}, {">=", {"ROR", {">", "<"}}},
      {"==", {"ROR", {"!="}}},     {"!=", {"ROR", {"=="}}},     {"&&", {"COR", {"||"}}},
      {"||", {"COR", {"&&"}}},     {"&", {"LOR", {"|"}}},       {"|", {"LOR", {"&"}}},
      {"^", {"LOR", {"|"}}},       {"<<", {"SOR", {">>"}}},     {">>", {"SOR", {"<<"}}},
      {"+=", {"ASR", {"-="}}},     {"-=", {"ASR", {"+="}}},     {"*=", {"ASR", {"+="}}},
      {"/=", {"ASR", {"*="}}},     {"|=", {"ASR", {"&="}}},     {"&=", {"ASR", {"|="}}},
      {"^=", {"ASR", {"|="}}}};
  return changes;
}

bool starts_with_word(SyntaxNode node, std::initializer_list<std::string_view> words) {
  std::string_view text = node.text();
  text = text.substr(0, std::min(text.find_first_of("=({"), std::size_t{80}));
  return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

/// Where a switch is not allowed, or a change would test nothing.
bool is_off_limits(SyntaxNode node) {
  static const std::set<std::string_view> kinds{"ERROR",
                                                "annotation",
                                                "array_declarator",
                                                "attribute_specifier",
                                                "assert_statement",
                                                "enum_specifier",
                                                "field_declaration",
                                                "gnu_asm_expression",
                                                "initializer_list",
                                                "parameter_list",
                                                "sizeof_expression",
                                                "static_assert_declaration",
                                                "switch_label",
                                                "template_argument_list",
                                                "throw_statement"};
  const std::string_view kind = node.kind();
  if (kind == "declaration") return starts_with_word(node, {"static ", "constexpr "});
  if (kind == "function_definition") return starts_with_word(node, {"constexpr ", "consteval "});
  if (kind == "call_expression") return lower_case(node.field("function").text()).find("assert") != std::string::npos;
  return kinds.contains(kind);
}

class MutationFinder {
 public:
  MutationFinder(Language language, std::string_view text) : language_(language), text_(text) {}

  std::vector<Mutation> find() {
    const SyntaxTree tree(language_, text_);
    tree.root().walk([this](SyntaxNode node) { return enter(node); });
    return std::move(found_);
  }

 private:
  bool enter(SyntaxNode node) {
    if (is_off_limits(node) || constants_.contains(node.begin())) return false;
    const std::string_view kind = node.kind();
    if (kind == "case_statement") mark_constant(node.field("value"));
    if (kind == "preproc_if" || kind == "preproc_elif") mark_constant(node.field("condition"));
    if (kind == "compound_statement" || kind == "block" || kind == "constructor_body") {
      body_end_ = std::max(body_end_, node.end());
    }
    if (node.begin() >= body_end_) return true;
    if (kind == "binary_expression") change_operator(node, node);
    if (kind == "if_statement") negate(node.field("condition").first_child());
    if (kind == "number_literal" || kind == "decimal_integer_literal") change_constant(node);
    if (kind == "expression_statement") change_statement(node);
    return true;
  }

  void mark_constant(SyntaxNode node) {
    if (node) constants_.insert(node.begin());
  }

  void add(std::string_view kind, SyntaxNode node, std::string replacement) {
    if (node.line() != node.last_line() || !node.errors().empty()) return;
    found_.push_back({std::string(kind), node.line(), node.begin(), node.end(), std::string(node.text()),
                      std::move(replacement), node.kind() == "expression_statement"});
  }

  /// `whole` is the expression itself, or the statement that it is.
  void change_operator(SyntaxNode expression, SyntaxNode whole) {
    const SyntaxNode sign = expression.field("operator");
    const auto change = operator_changes().find(sign.text());
    if (change == operator_changes().end()) return;
    // Only Java's "+" joins strings, and only a C++ "<<" feeds a stream.
    if (whole.text().find('"') != std::string_view::npos && (sign.text().starts_with('+') || sign.text() == "<<"))
      return;
    // A new operator of another precedence must get the same operands.
    const auto operand = [&](std::string_view side) {
      const SyntaxNode node = expression.field(side);
      return node.kind() == "binary_expression" ? fmt::format("({})", node.text()) : std::string(node.text());
    };
    for (const std::string_view other : change->second.replacements) {
      add(change->second.kind, whole,
          fmt::format("{} {} {}{}", operand("left"), other, operand("right"), whole == expression ? "" : ";"));
    }
  }

  void negate(SyntaxNode condition) {
    if (condition.kind().ends_with("expression") || condition.kind() == "identifier" ||
        condition.kind() == "method_invocation" || condition.kind() == "field_access") {
      add("COI", condition, fmt::format("!({})", condition.text()));
    }
  }

  /// In C and C++, 0 may be a pointer.
  void change_constant(SyntaxNode literal) {
    const std::string_view digits = literal.text();
    int value = 0;
    if (digits.size() > 9 || std::from_chars(digits.begin(), digits.end(), value).ptr != digits.end()) return;
    if (digits.starts_with('0') && (digits.size() > 1 || language_ != Language::java)) return;
    add("CRP", literal, std::to_string(value + 1));
  }

  void change_statement(SyntaxNode statement) {
    static const std::set<std::string_view> deletable{"assignment_expression", "call_expression", "method_invocation",
                                                      "update_expression"};
    const SyntaxNode expression = statement.first_child();
    if (!deletable.contains(expression.kind()) || is_off_limits(expression)) return;
    if (expression.kind() == "assignment_expression") change_operator(expression, statement);
    // Java refuses a variable that might not have been assigned.
    if (language_ != Language::java || expression.field("operator").text() != "=") add("SDL", statement, ";");
  }

  Language language_;
  std::string_view text_;
  std::size_t body_end_ = 0;         ///< of the function being read
  std::set<std::size_t> constants_;  ///< where expressions begin that must stay constant
  std::vector<Mutation> found_;
};

}  // namespace

std::vector<Mutation> find_mutations(Language language, std::string_view text) {
  return MutationFinder(language, text).find();
}

}  // namespace faultline::source
