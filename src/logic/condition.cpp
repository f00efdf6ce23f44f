#include "logic/condition.hpp"

#include <unordered_set>

namespace faultline {
namespace {

struct KeptConditions {
  std::size_t scopes = 0;
  std::vector<ProductSet> sets;
  std::vector<bool> is_kept;  ///< by node
};

KeptConditions& kept_conditions() {
  static KeptConditions all;
  return all;
}

}  // namespace

Condition Condition::kept(const ProductSet& set) {
  KeptConditions& all = kept_conditions();
  const auto node = static_cast<std::size_t>(set.root().id);
  if (node >= all.is_kept.size()) all.is_kept.resize(2 * node + 2);
  if (!all.is_kept[node]) all.sets.push_back(set);
  all.is_kept[node] = true;
  return Condition(set.root().id);
}

Condition Condition::of(Literal literal) {
  const ProductSet selected = ProductSet::variable(index_of(literal.feature()));
  return kept(literal.selected() ? selected : ~selected);
}

Condition Condition::of(std::span<const Literal> interaction) {
  ProductSet all = ProductSet::everything();
  for (std::size_t at = interaction.size(); at-- > 0;) all &= of(interaction[at]).set();
  return kept(all);
}

bool Condition::holds_in(const Configuration& configuration) const {
  ProductSet::Node node = root();
  while (!node.is_leaf()) node = node.child(configuration.bits().test(node.level()));
  return node.id == 1;
}

void Condition::add_features_to(Bits& features) const {
  std::unordered_set<int> seen;
  for (std::vector<ProductSet::Node> open{root()}; !open.empty();) {
    const ProductSet::Node node = open.back();
    open.pop_back();
    if (node.is_leaf() || !seen.insert(node.id).second) continue;
    features.set(node.level());
    open.insert(open.end(), {node.child(false), node.child(true)});
  }
}

ConditionScope::ConditionScope() { ++kept_conditions().scopes; }

ConditionScope::~ConditionScope() {
  if (--kept_conditions().scopes == 0) kept_conditions() = {};
}

}  // namespace faultline
