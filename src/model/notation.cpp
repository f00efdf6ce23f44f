#include "model/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>
#include "support/wording.hpp"

namespace faultline {
namespace {

std::string_view operator_text(Formula::Kind kind) {
  if (kind == Formula::Kind::conjunction) return " & ";
  if (kind == Formula::Kind::disjunction) return " | ";
  return kind == Formula::Kind::implication ? " => " : " <=> ";
}

std::string operand_text(const FeatureModel& model, const Formula& operand) {
  const std::string text = to_text(model, operand);
  const bool atom = operand.kind == Formula::Kind::feature || operand.kind == Formula::Kind::negation;
  return atom ? text : "(" + text + ")";
}

}  // namespace

std::string to_text(const FeatureModel& model, Literal literal) {
  return (literal.selected() ? "" : "!") + model[literal.feature()].name;
}

std::string to_text(const FeatureModel& model, std::span<const Literal> interaction) {
  if (interaction.empty()) return "every configuration";
  return fmt::format("{}", fmt::join(literal_names(model, interaction), " && "));
}

std::string to_text(const FeatureModel& model, const Formula& formula) {
  if (formula.kind == Formula::Kind::feature) return uvl_name(model[formula.feature].name);
  if (formula.kind == Formula::Kind::negation) return "!" + operand_text(model, formula.operands[0]);
  if (formula.operands.empty()) return formula.kind == Formula::Kind::conjunction ? "true" : "false";
  std::vector<std::string> operands;
  operands.reserve(formula.operands.size());
  for (const Formula& operand : formula.operands) operands.push_back(operand_text(model, operand));
  return fmt::format("{}", fmt::join(operands, operator_text(formula.kind)));
}

std::string uvl_name(const std::string& name) {
  static constexpr auto keywords = std::to_array<std::string_view>(
      {"alternative", "Arithmetic", "as",    "avg",     "Boolean", "cardinality", "ceil", "constraint", "constraints",
       "false",       "features",   "floor", "imports", "include", "Integer",     "len",  "mandatory",  "namespace",
       "optional",    "or",         "Real",  "String",  "sum",     "true",        "Type"});
  const bool plain = !name.empty() && std::isalpha(static_cast<unsigned char>(name[0])) != 0 &&
                     std::ranges::all_of(name, is_word_character) && std::ranges::count(keywords, name) == 0;
  return plain ? name : '"' + name + '"';
}

std::vector<std::string> literal_names(const FeatureModel& model, std::span<const Literal> literals) {
  std::vector<std::string> names;
  names.reserve(literals.size());
  for (const Literal literal : literals) names.push_back(to_text(model, literal));
  return names;
}

std::vector<std::string> selected_names(const FeatureModel& model, const Configuration& configuration) {
  std::vector<std::string> names;
  configuration.bits().for_each([&](std::size_t index) { names.push_back(model[feature_at(index)].name); });
  return names;
}

std::string name_for_uvl(const std::string& name) {
  std::string allowed = name;
  std::ranges::replace_if(
      allowed, [](unsigned char letter) { return letter == '.' || letter == '"' || letter < ' '; }, '_');
  return allowed;
}

}  // namespace faultline
