#include "build_systems/options/draft.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "build_systems/options/folding.hpp"
#include "logic/explanation.hpp"
#include "logic/solver.hpp"
#include "model/notation.hpp"
#include "model/option_names.hpp"

namespace faultline::build_systems {

Draft::Draft(const BuildSystem& found, const std::string& project_name) : system(&found) {
  build.system = found.description.name;
  // No option has a space in its name.
  model.root = model.add({"Options of " + name_for_uvl(project_name), true});
}

FeatureId Draft::add_feature(const std::string& name, bool abstract) {
  std::string spelled = name_for_uvl(name);
  while (model.find(spelled)) spelled += '_';
  const FeatureId feature = model.add({spelled, abstract});
  if (spelled != name) real_names[feature] = name;
  return feature;
}

std::optional<FeatureId> Draft::find(const std::string& name) const {
  const auto renamed = std::ranges::find_if(real_names, [&](const auto& entry) { return entry.second == name; });
  return renamed == real_names.end() ? model.find(name) : renamed->first;
}

FeatureId Draft::add_switch(const std::string& name, const std::string& help, bool abstract) {
  entries.push_back({name, {add_feature(name, abstract)}, help});
  return entries.back().features[0];
}

std::size_t Draft::add_choice(const std::string& name, const Strings& features, const std::string& help,
                              bool required) {
  Entry entry{name, {}, help, true, required};
  for (const std::string& feature : features) {
    if (!find(feature)) entry.features.push_back(add_feature(feature, false));
  }
  entries.push_back(std::move(entry));
  return entries.size() - 1;
}

std::size_t Draft::add_values(const std::string& name, const Strings& values, const std::string& help, bool required) {
  Strings features;
  for (const std::string& value : values) features.push_back(fmt::format("{}={}", name, value));
  return add_choice(name, features, help, required);
}

void Draft::constrain(Formula formula, std::string reason) {
  if (formula == Formula::constant(true)) return;
  if (formula == Formula::constant(false)) {
    guesses.push_back(fmt::format("No configuration seems to get past this: {}", reason));
    return;
  }
  model.constraints.push_back({std::move(formula)});
  constraint_reasons.push_back(std::move(reason));
}

void Draft::forbid(const Formula& formula, std::string reason) {
  if (formula.kind != Formula::Kind::feature && formula.operands.empty()) return;
  const Formula rule = folded::never(formula);
  if (std::ranges::count(model.constraints, rule, &Constraint::formula) == 0) constrain(rule, std::move(reason));
}

bool Draft::varies(FeatureId feature) const {
  return std::ranges::none_of(pins, [&](const auto& pin) { return pin.first.feature() == feature; }) &&
         std::ranges::count(ignored, option_of(model[feature].name), &Remark::subject) == 0;
}

Interaction Draft::fixed_literals() const {
  Interaction literals;
  for (const auto& [literal, reason] : pins) literals.push_back(literal);
  std::ranges::copy_if(test_needs, std::back_inserter(literals),
                       [&](Literal literal) { return has_tests && varies(literal.feature()); });
  // An option whose default is pinned off has to be given another value.
  for (const Entry& entry : entries) {
    if (!entry.required || std::ranges::all_of(entry.features, [this](FeatureId value) { return varies(value); }))
      continue;
    for (const FeatureId value : entry.features) {
      if (defaults.contains(value) && defaults.at(value) && varies(value)) literals.emplace_back(value, true);
    }
  }
  return literals;
}

FeatureModel Draft::whole_model() const {
  FeatureModel whole = model;
  for (const Entry& entry : entries) {
    if (!entry.features.empty()) whole.groups.push_back({*model.root, entry.features, entry.required ? 1U : 0U, 1});
  }
  return whole;
}

project::Mappings Draft::all_mappings() const {
  project::Mappings all = mappings;
  for (const auto& [feature, name] : real_names) {
    for (const bool selected : {true, false}) {
      const auto [effect, is_new] = all.try_emplace({feature, selected});
      if (is_new && system->argument == nullptr && selected) effect->second.flags = {"-D" + name};
      if (is_new && system->argument != nullptr) effect->second.arguments = {system->argument(name, selected)};
      std::erase(effect->second.arguments, "");
    }
  }
  return all;
}

void Draft::drop_tests(const std::string& reason) {
  if (std::exchange(has_tests, false)) guesses.push_back(reason + ", so only builds are judged");
}

void Draft::keep_constraints_that_allow(const Interaction& literals, const std::string& otherwise) {
  if (Solver(encode(model)).solve(literals)) return;
  const std::vector<Constraint> all = std::exchange(model.constraints, {});
  const Strings reasons = std::exchange(constraint_reasons, {});
  const bool may_be_allowed = Solver(encode(model)).solve(literals);
  for (std::size_t at = 0; at < all.size(); ++at) {
    model.constraints.push_back(all[at]);
    if (!may_be_allowed || Solver(encode(model)).solve(literals)) {
      constraint_reasons.push_back(reasons[at]);
      continue;
    }
    left_out.push_back(
        {to_text(model, all[at].formula), fmt::format("this constraint {}: {}", otherwise, reasons[at])});
    model.constraints.pop_back();
  }
}

void Draft::settle() {
  std::erase_if(entries, [](const Entry& entry) { return entry.features.empty(); });
  model = whole_model();
  Interaction usual_literals;
  for (const auto& [feature, is_on] : defaults) {
    if (varies(feature)) usual_literals.emplace_back(feature, is_on);
  }
  keep_constraints_that_allow(usual_literals, "forbids the defaults");
  keep_constraints_that_allow({}, "contradicts the others");
  Solver solver(encode(model));
  Interaction kept;
  std::erase_if(pins, [&](const auto& entry) {
    const std::string& name = model[entry.first.feature()].name;
    const bool is_ignored = std::ranges::count(ignored, option_of(name), &Remark::subject) > 0;
    if (is_ignored || std::ranges::count(kept, entry.first) > 0) return true;
    kept.push_back(entry.first);
    if (solver.solve(kept)) return false;
    kept.pop_back();
    guesses.push_back(fmt::format("{} is not pinned, since no configuration would be left ({})",
                                  to_text(model, entry.first), entry.second));
    return true;
  });
  std::erase_if(test_needs, [this](Literal literal) { return !varies(literal.feature()); });
  kept.insert(kept.end(), test_needs.begin(), test_needs.end());
  if (!solver.solve(kept)) drop_tests("No configuration has all that the tests need");
}

}  // namespace faultline::build_systems
