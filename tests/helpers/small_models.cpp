#include "helpers/small_models.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "model/validity.hpp"

namespace faultline::testing {

Formula random_formula(Random& random, std::size_t feature_count, std::size_t depth) {
  if (depth == 0 || random.chance(0.2)) {
    const FeatureId feature = feature_at(random.below(feature_count));
    return Formula::of(Literal(feature, random.chance(0.6)));
  }
  using Kind = Formula::Kind;
  constexpr std::array kinds{Kind::negation,    Kind::conjunction, Kind::disjunction, Kind::disjunction,
                             Kind::implication, Kind::implication, Kind::equivalence};
  Formula formula{.kind = kinds[random.below(kinds.size())]};
  std::size_t operands = formula.kind == Kind::negation ? 1 : 2;
  if (formula.kind == Kind::conjunction || formula.kind == Kind::disjunction) operands += random.below(2);
  while (operands-- > 0) formula.operands.push_back(random_formula(random, feature_count, depth - 1));
  return formula;
}

FeatureModel random_model(Random& random, std::size_t feature_count) {
  FeatureModel model;
  model.root = model.add({.name = "F0", .abstract = random.chance(0.5)});
  while (model.size() < feature_count) {
    Group group{.parent = feature_at(random.chance(0.5) ? 0 : random.below(model.size()))};
    const std::size_t size = std::min(1 + random.below(4), feature_count - model.size());
    while (group.children.size() < size) {
      group.children.push_back(model.add({.name = fmt::format("F{}", model.size()), .abstract = random.chance(0.1)}));
    }
    const std::size_t least = random.below(size + 1);
    const std::array<std::pair<std::size_t, std::size_t>, 8> bounds{{{0, size},
                                                                     {0, size},
                                                                     {0, size},
                                                                     {0, size},
                                                                     {size, size},
                                                                     {1, size},
                                                                     {1, 1},
                                                                     {least, least + random.below(size - least + 1)}}};
    std::tie(group.least, group.most) = bounds[random.below(bounds.size())];
    model.groups.push_back(std::move(group));
  }
  for (std::size_t left = random.below(4); left > 0; --left) {
    model.constraints.push_back({random_formula(random, feature_count, 2)});
  }
  return model;
}

FeatureModel free_model(std::size_t feature_count) {
  FeatureModel model;
  while (model.size() < feature_count) model.add({.name = fmt::format("F{}", model.size())});
  return model;
}

Sample all_products(const FeatureModel& model) {
  Sample products;
  for (Bits::Word selection = 0; selection < Bits::Word{1} << model.size(); ++selection) {
    Bits bits(model.size());
    bits.words()[0] = selection;
    Configuration configuration(std::move(bits));
    if (!find_violation(model, configuration)) products.push_back(std::move(configuration));
  }
  return products;
}

Interaction literals(const FeatureModel& model, const std::string& text) {
  Interaction interaction;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const bool selected = !word.starts_with('!');
    interaction.emplace_back(model.require(word.substr(selected ? 0 : 1)), selected);
  }
  std::ranges::sort(interaction);
  return interaction;
}

Configuration selecting(const FeatureModel& model, const std::string& text) {
  Configuration configuration(model.size());
  for (const Literal literal : literals(model, text)) configuration.set(literal);
  return configuration;
}

}  // namespace faultline::testing
