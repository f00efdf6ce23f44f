#include "build_systems/options/draft.hpp"

#include <fmt/core.h>

#include <algorithm>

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

void Draft::settle() {
  std::erase_if(entries, [](const Entry& entry) { return entry.features.empty(); });
  for (const Entry& entry : entries) model.groups.push_back({*model.root, entry.features, entry.required ? 1U : 0U, 1});
  if (!has_products(model)) {
    const std::vector<Constraint> all = std::exchange(model.constraints, {});
    const Strings reasons = std::exchange(constraint_reasons, {});
    for (std::size_t at = 0; at < all.size(); ++at) {
      model.constraints.push_back(all[at]);
      if (has_products(model)) {
        constraint_reasons.push_back(reasons[at]);
        continue;
      }
      left_out.push_back({to_text(model, all[at].formula), "this constraint contradicts the others: " + reasons[at]});
      model.constraints.pop_back();
    }
  }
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
}

}  // namespace faultline::build_systems
