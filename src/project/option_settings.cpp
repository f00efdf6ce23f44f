#include "project/option_settings.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "formats/models/model_file.hpp"
#include "logic/explanation.hpp"
#include "logic/solver.hpp"
#include "project/variables.hpp"
#include "support/error.hpp"
#include "support/wording.hpp"

namespace faultline::project {
namespace {

/// For each feature, its number in the smaller model; nothing if it is ignored.
using Survivors = std::vector<std::optional<FeatureId>>;

Bits read_ignored(const SettingsTable& table, const FeatureModel& model) {
  Bits ignored(model.size());
  const std::vector<std::string> patterns = table.texts("ignore");
  for (std::size_t item = 0; item < patterns.size(); ++item) {
    bool matched = false;
    for (std::size_t index = 0; index < model.size(); ++index) {
      const Feature& feature = model[feature_at(index)];
      const std::string& pattern = patterns[item];
      if (pattern != feature.name && pattern != valued_option(feature) &&
          fnmatch(pattern.c_str(), feature.name.c_str(), 0) != 0)
        continue;
      matched = true;
      ignored.set(index, model.root != feature_at(index));
    }
    if (!matched) static_cast<void>(model.require(patterns[item], table.place("ignore", item)));
  }
  return ignored;
}

/// Returns false if the formula names an ignored feature.
bool renumber(Formula& formula, const Survivors& survivors) {
  if (formula.kind != Formula::Kind::feature)
    return std::ranges::all_of(formula.operands, [&](Formula& operand) { return renumber(operand, survivors); });
  const std::optional<FeatureId> kept = survivors[index_of(formula.feature)];
  formula.feature = kept.value_or(FeatureId());
  return kept.has_value();
}

/// An ignored feature may be on or off in the build, so whatever needed it or counted on it becomes optional.
FeatureModel without_features(const FeatureModel& model, const Bits& ignored) {
  FeatureModel smaller;
  smaller.file = model.file;
  Survivors survivors(model.size());
  for (std::size_t index = 0; index < model.size(); ++index) {
    if (!ignored.test(index)) survivors[index] = smaller.add(model[feature_at(index)]);
  }
  if (model.root) smaller.root = survivors[index_of(*model.root)];
  std::map<FeatureId, FeatureId> parents;
  for (const Group& group : model.groups) {
    for (const FeatureId child : group.children) parents[child] = group.parent;
  }
  for (const Group& group : model.groups) {
    FeatureId parent = group.parent;
    while (!survivors[index_of(parent)]) parent = parents.at(parent);
    Group kept{.parent = *survivors[index_of(parent)], .line = group.line};
    for (const FeatureId child : group.children) {
      if (survivors[index_of(child)]) kept.children.push_back(*survivors[index_of(child)]);
    }
    const std::size_t gone = group.children.size() - kept.children.size();
    kept.least = parent == group.parent ? group.least - std::min(group.least, gone) : 0;
    kept.most = std::min(group.most, kept.children.size());
    if (!kept.children.empty()) smaller.groups.push_back(std::move(kept));
  }
  for (Constraint constraint : model.constraints) {
    if (renumber(constraint.formula, survivors)) smaller.constraints.push_back(std::move(constraint));
  }
  return smaller;
}

Literal read_literal(std::string_view text, const FeatureModel& model, const Place& place) {
  text = trim(text);
  const bool selected = !text.starts_with('!');
  return {model.require(trim(text.substr(selected ? 0 : 1)), place), selected};
}

Formula read_constraint(const std::string& text, const FeatureModel& model, const Place& place) try {
  return formats::parse_constraint({place.file, text}, model);
} catch (const InputError& error) {
  throw InputError(place, error.notice().message, error.notice().fix);
}

/// `places` are those of the model's last constraints. The first that leaves no product is blamed.
[[noreturn]] void refuse_void(FeatureModel model, std::span<const Place> places) {
  for (; places.size() > 1; places = places.first(places.size() - 1)) {
    Constraint last = std::move(model.constraints.back());
    model.constraints.pop_back();
    if (!has_products(model)) continue;
    model.constraints.push_back(std::move(last));
    break;
  }
  std::vector<std::string> rules;
  for (const Reason& reason : Explainer(model).why_impossible())
    rules.push_back(reason.line == 0 ? reason.rule : to_text(model, reason));
  throw InputError(places.empty() ? Place() : places.back(), "this leaves no valid configuration",
                   fmt::format("these contradict each other: {}", fmt::join(rules, "; ")));
}

Effect read_effect(const SettingsTable& table) {
  table.allow({"arguments", "flags", "environment"});
  Effect effect{table.texts("arguments"), table.texts("flags")};
  const SettingsTable variables = table.table("environment");
  for (const std::string& name : variables.keys()) {
    if (name.empty() || name.find('=') != std::string::npos || name.starts_with("FAULTLINE_"))
      throw InputError(variables.place(name), fmt::format("a feature cannot set the variable '{}'", name),
                       "choose another name");
    effect.environment[name] = variables.verbatim(name);
  }
  return effect;
}

}  // namespace

FeatureModel apply_options(const SettingsTable& table, FeatureModel model) {
  if (!table.exists()) return model;
  table.allow({"pin", "ignore", "constraints"});
  const Bits ignored = read_ignored(table, model);
  FeatureModel narrowed = without_features(model, ignored);
  Survivors survivors;
  for (const Feature& feature : model.features()) survivors.push_back(narrowed.find(feature.name));

  std::vector<Place> places;
  for (const std::string key : {"pin", "constraints"}) {
    const std::vector<std::string> texts = table.texts(key);
    for (std::size_t item = 0; item < texts.size(); ++item) {
      const Place place = table.place(key, item);
      Formula formula = key == "pin" ? Formula::of(read_literal(texts[item], model, place))
                                     : read_constraint(texts[item], model, place);
      if (!renumber(formula, survivors))
        throw InputError(place, "this names a feature that is ignored", "remove it here or from 'ignore'");
      narrowed.constraints.push_back({std::move(formula)});
      places.push_back(place);
    }
  }
  if (!has_products(narrowed)) refuse_void(std::move(narrowed), places);
  return narrowed;
}

Mappings read_mappings(const SettingsTable& table, const FeatureModel& whole, const FeatureModel& model) {
  Mappings mappings;
  for (const std::string& name : table.keys()) {
    static_cast<void>(whole.require(name, table.place(name)));
    const SettingsTable values = table.table(name);
    values.allow({"on", "off", "default"});
    for (const bool selected : {true, false}) {
      Effect effect = read_effect(values.table(selected ? "on" : "off"));
      if (const auto feature = model.find(name)) mappings[{*feature, selected}] = std::move(effect);
    }
  }
  return mappings;
}

Interaction read_defaults(const SettingsTable& table, const FeatureModel& model) {
  Interaction defaults;
  for (const std::string& name : table.keys()) {
    const std::optional<bool> is_on = table.table(name).truth("default");
    if (const auto feature = model.find(name); feature && is_on) defaults.emplace_back(*feature, *is_on);
  }
  return defaults;
}

Interaction read_needs(const SettingsTable& table, const FeatureModel& whole, const FeatureModel& model) {
  Interaction needs;
  const std::vector<std::string> texts = table.texts("needs");
  for (std::size_t item = 0; item < texts.size(); ++item) {
    const Literal literal = read_literal(texts[item], whole, table.place("needs", item));
    if (const auto feature = model.find(whole[literal.feature()].name))
      needs.emplace_back(*feature, literal.selected());
  }
  if (!needs.empty() && !Solver(encode(model)).solve(needs)) {
    throw InputError(table.place("needs"), "no valid configuration has what the tests need",
                     "correct it, or judge only builds with skip = ['*']");
  }
  return needs;
}

}  // namespace faultline::project
