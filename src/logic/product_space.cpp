#include "logic/product_space.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "logic/variable_order.hpp"
#include "support/error.hpp"

namespace faultline {
namespace {

std::size_t top_level(const ProductSet& set) { return set.root().is_leaf() ? most_bdd_variables : set.root().level(); }

/// From the bottom of the diagram upwards, so that each step rebuilds few nodes.
ProductSet intersection(std::vector<ProductSet> sets) {
  std::ranges::stable_sort(sets, std::greater{}, top_level);
  ProductSet result = ProductSet::everything();
  for (const ProductSet& set : sets) result &= set;
  return result;
}

}  // namespace

ProductSpace::ProductSpace(const FeatureModel& model) : features_(model.size()) {
  if (model.size() > most_bdd_variables) {
    throw UnfinishedError(fmt::format("the model has more features than the limit of {} for a BDD", most_bdd_variables),
                          "cut it down to the features that matter to the behaviour");
  }
  levels_ = choose_levels(model);
  for (std::size_t index = 0; index < model.size(); ++index) features_[levels_[index]] = feature_at(index);

  std::vector<ProductSet> rules;
  if (model.root) rules.push_back(where(*model.root));
  for (const Group& group : model.groups) rules.push_back(where(group));
  for (const Constraint& constraint : model.constraints) rules.push_back(where(constraint.formula));
  products_ = intersection(std::move(rules));
}

ProductSet ProductSpace::where(const Formula& formula) const {
  std::vector<ProductSet> operands;
  operands.reserve(formula.operands.size());
  for (const Formula& operand : formula.operands) operands.push_back(where(operand));
  switch (formula.kind) {
    case Formula::Kind::feature:
      return where(formula.feature);
    case Formula::Kind::negation:
      return ~operands[0];
    case Formula::Kind::conjunction:
      return intersection(std::move(operands));
    case Formula::Kind::disjunction:
      for (ProductSet& operand : operands) operand = ~operand;
      return ~intersection(std::move(operands));
    case Formula::Kind::implication:
      return ~operands[0] | operands[1];
    case Formula::Kind::equivalence:
      return (operands[0] & operands[1]) | ~(operands[0] | operands[1]);
  }
  return {};
}

ProductSet ProductSpace::where(const Group& group) const {
  std::vector<ProductSet> children;
  children.reserve(group.children.size());
  for (const FeatureId child : group.children) children.push_back(where(child));
  std::ranges::sort(children, std::greater{}, top_level);
  const auto at_least = [&](std::size_t wanted) {
    if (wanted > children.size()) return ProductSet();
    if (wanted == children.size()) return intersection(children);
    std::vector<ProductSet> reached(wanted + 1);  // by the number of children so far
    reached[0] = ProductSet::everything();
    for (const ProductSet& child : children) {
      for (std::size_t count = wanted; count > 0; --count) reached[count] |= child & reached[count - 1];
    }
    return reached[wanted];
  };
  const ProductSet parent = where(group.parent);
  return (parent & (at_least(group.least) - at_least(group.most + 1))) | ~(parent | at_least(1));
}

ProductSet ProductSpace::only(const Configuration& configuration) const {
  ProductSet set = ProductSet::everything();
  for (std::size_t level = features_.size(); level-- > 0;) {
    const ProductSet variable = ProductSet::variable(level);
    set &= configuration.selects(features_[level]) ? variable : ~variable;
  }
  return set;
}

bool ProductSpace::contains(const ProductSet& set, const Configuration& configuration) const {
  ProductSet::Node node = set.root();
  while (!node.is_leaf()) node = node.child(configuration.selects(feature_of(node)));
  return node.id == 1;
}

Configuration ProductSpace::member(const ProductSet& set) const {
  Configuration configuration(feature_count());
  for (ProductSet::Node node = set.root(); !node.is_leaf();) {
    const bool selected = node.child(false).id == 0;
    configuration.set({feature_of(node), selected});
    node = node.child(selected);
  }
  return configuration;
}

}  // namespace faultline
