#include "logic/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "model/notation.hpp"
#include "support/error.hpp"

namespace faultline {
namespace {

std::string group_in_words(const FeatureModel& model, const Group& group) {
  const std::string& parent = model[group.parent].name;
  std::vector<std::string> names;
  constexpr std::size_t most_shown = 8;
  for (const FeatureId child : std::span(group.children).first(std::min(most_shown, group.children.size()))) {
    names.push_back(model[child].name);
  }
  if (names.size() == 1 && group.most == 1 && group.least <= 1) {
    return fmt::format("{} is {} child of {}", names[0], group.least == 1 ? "a mandatory" : "an optional", parent);
  }
  if (names.size() < group.children.size()) names.push_back(fmt::format("{} more", group.children.size() - most_shown));
  std::string amount = fmt::format("{} to {}", group.least, group.most);
  if (group.most >= group.children.size()) amount = fmt::format("at least {}", group.least);
  if (group.least == group.most) amount = fmt::format("exactly {}", group.least);
  return fmt::format("{} has {} of its children {}", parent, amount, fmt::join(names, ", "));
}

}  // namespace

Explainer::Explainer(const FeatureModel& model)
    : model_(&model), rules_(rules_of(model)), cnf_(encode_switchable(model, rules_)), solver_(cnf_) {}

std::vector<Explainer::Rule> Explainer::rules_of(const FeatureModel& model) {
  std::vector<Rule> rules;
  if (model.root) rules.emplace_back();
  for (const Group& group : model.groups) {
    const bool mandatory = group.least == group.children.size();
    if (group.most < group.children.size() || (group.least > 0 && !mandatory)) {
      rules.push_back({.group = group});
      continue;
    }
    // Mandatory and optional children do not depend on each other, so only the one that matters is named.
    for (const FeatureId child : group.children) {
      rules.push_back({.group = {group.parent, {child}, mandatory ? 1U : 0U, 1, model[child].line}});
    }
  }
  for (const Constraint& constraint : model.constraints) rules.push_back({.constraint = &constraint});
  return rules;
}

Cnf Explainer::encode_switchable(const FeatureModel& model, std::vector<Rule>& rules) {
  Cnf cnf{.feature_count = model.size(), .variable_count = model.size()};
  for (Rule& rule : rules) {
    rule.first_clause = cnf.clauses.size();
    if (rule.constraint != nullptr) {
      cnf.require(rule.constraint->formula);
    } else if (!rule.group.children.empty()) {
      cnf.require(rule.group);
    } else {
      cnf.clauses.push_back({Literal(*model.root, true)});
    }
    rule.end_clause = cnf.clauses.size();
    rule.selector = Literal(feature_at(cnf.variable_count++), true);
    for (std::size_t at = rule.first_clause; at < rule.end_clause; ++at) cnf.clauses[at].push_back(!rule.selector);
  }
  return cnf;
}

std::vector<Reason> Explainer::why_impossible(std::span<const Literal> interaction) {
  std::vector<Literal> assumptions;
  assumptions.reserve(rules_.size() + interaction.size());
  for (const Rule& rule : rules_) assumptions.push_back(rule.selector);
  assumptions.insert(assumptions.end(), interaction.begin(), interaction.end());
  if (solver_.solve(assumptions)) return {};

  std::vector<const Rule*> core;
  for (const Rule& rule : rules_) {
    if (solver_.failed(rule.selector)) core.push_back(&rule);
  }
  std::vector<Reason> reasons;
  for (const Rule* rule : minimize(core, interaction)) reasons.push_back(describe(*rule));
  std::ranges::stable_sort(reasons, {}, &Reason::line);
  return reasons;
}

/// Works on a renumbered copy of the core alone: each satisfiable call would otherwise assign the whole model.
std::vector<const Explainer::Rule*> Explainer::minimize(const std::vector<const Rule*>& core,
                                                        std::span<const Literal> interaction) const {
  std::unordered_map<FeatureId, FeatureId> numbers;
  const auto renumber = [&](Literal literal) {
    return Literal(numbers.emplace(literal.feature(), feature_at(numbers.size())).first->second, literal.selected());
  };
  Cnf part;
  for (const Literal literal : interaction) part.clauses.push_back({renumber(literal)});
  for (const Rule* rule : core) {
    for (std::size_t at = rule->first_clause; at < rule->end_clause; ++at) {
      for (Literal& literal : part.clauses.emplace_back(cnf_.clauses[at])) literal = renumber(literal);
    }
  }
  part.variable_count = numbers.size();
  Solver solver(part);

  std::vector<const Rule*> needed;
  std::vector<const Rule*> doubtful = core;
  while (!doubtful.empty()) {
    const Rule* dropped = doubtful.back();
    doubtful.pop_back();
    std::vector<Literal> assumptions;
    assumptions.reserve(doubtful.size());
    for (const Rule* rule : doubtful) assumptions.push_back(renumber(rule->selector));
    if (solver.solve(assumptions)) {
      needed.push_back(dropped);
      solver.add(Clause{renumber(dropped->selector)});
    } else {
      std::erase_if(doubtful, [&](const Rule* rule) { return !solver.failed(renumber(rule->selector)); });
    }
  }
  std::ranges::reverse(needed);
  return needed;
}

Reason Explainer::describe(const Rule& rule) const {
  if (rule.constraint != nullptr) return {to_text(*model_, rule.constraint->formula), rule.constraint->line, true};
  if (!rule.group.children.empty()) return {group_in_words(*model_, rule.group), rule.group.line};
  const Feature& root = (*model_)[*model_->root];
  return {root.name + " is the root", root.line};
}

std::string to_text(const FeatureModel& model, const Reason& reason) {
  return reason.line == 0 ? reason.rule : fmt::format("{}:{}: {}", model.file, reason.line, reason.rule);
}

bool has_products(const FeatureModel& model) { return Solver(encode(model)).solve(); }

void require_products(const FeatureModel& model) {
  if (has_products(model)) return;
  std::string message = "the model is void: no configuration satisfies these rules together";
  for (const Reason& reason : Explainer(model).why_impossible()) message += "\n    " + to_text(model, reason);
  throw InputError({.file = model.file}, message, "remove or weaken one of them");
}

}  // namespace faultline
