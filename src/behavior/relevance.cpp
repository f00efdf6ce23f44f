// Weighs a set of products by how much of the production it makes up. With a list of amounts that is a sum. Otherwise
// each feature has a chance of being selected, and the weight of a node in the set's decision diagram follows from
// those of its two children, so a set of any size takes one pass over its nodes.
#include "behavior/relevance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "support/error.hpp"

namespace faultline::behavior {

Relevance::Relevance(const ProductSpace& space, const Production& production)
    : space_(&space), amounts_(production.amounts), feature_chances_(space.feature_count(), 0.5) {
  std::erase_if(amounts_, [](const Production::Amount& row) { return row.amount == 0; });
  std::ranges::stable_sort(amounts_, std::greater{}, &Production::Amount::amount);
  for (const Production::Amount& row : amounts_) produced_ |= space.only(row.product);
  if (amounts_.empty()) produced_ = space.products();
  fit(production.probabilities);
  whole_ = mass(produced_);
  if (whole_ == 0) throw UnfinishedError("the products are too few among all selections of features to be weighed");
}

/// The model's rules distort independent chances: in an alternative, 1/3 and 2/3 give shares of 1/5 and 4/5. Iterative
/// proportional fitting finds the chances that give the wanted shares, which is the distribution of greatest entropy,
/// as in the probabilistic feature models of Czarnecki et al.
void Relevance::fit(const std::vector<Production::Probability>& wanted) {
  constexpr RiskSum close_enough = 1e-13L;
  constexpr RiskSum rounding_allowed = 0.02L;  // 0.33, 0.33 and 0.33 is an alternative as people write it
  constexpr int most_rounds = 5000;
  const Production::Probability* worst = nullptr;
  RiskSum gap = 2;
  for (int round = 0; round < most_rounds && gap > close_enough; ++round) {
    const RiskSum last_gap = std::exchange(gap, 0);
    for (const Production::Probability& entry : wanted) {
      const RiskSum with = mass(produced_ & space_->where(entry.feature));
      const RiskSum without = mass(produced_ - space_->where(entry.feature));
      if (const RiskSum off = std::abs(with / (with + without) - entry.probability); off > gap) {
        gap = off;
        worst = &entry;
      }
      if (with == 0 || without == 0) continue;
      RiskSum& own_chance = feature_chances_[index_of(entry.feature)];
      const RiskSum selected_mass = own_chance * entry.probability / with;
      own_chance = selected_mass / (selected_mass + (1 - own_chance) * (1 - entry.probability) / without);
      clear_cache();
    }
    if (std::abs(last_gap - gap) < gap * 1e-5L) break;
  }
  if (gap > rounding_allowed) {
    throw InputError(worst->place,
                     fmt::format("no production has the probability {} together with the others and the model's rules",
                                 worst->probability),
                     "a child cannot be more likely than its parent, and alternatives must add up to their parent");
  }
  for (const Production::Probability& entry : wanted) {
    const RiskSum own_chance = feature_chances_[index_of(entry.feature)];
    if (own_chance == 0) produced_ -= space_->where(entry.feature);
    if (own_chance == 1) produced_ &= space_->where(entry.feature);
  }
}

Configuration Relevance::draw(Random& random) const {
  if (!amounts_.empty()) {
    RiskSum left = random.real() * whole_;
    for (const Production::Amount& row : amounts_) {
      left -= row.amount;
      if (left < 0) return row.product;
    }
    return amounts_.front().product;
  }
  Configuration product(feature_chances_.size());
  for (std::size_t index = 0; index < feature_chances_.size(); ++index)
    product.set({feature_at(index), random.real() < feature_chances_[index]});
  if (epoch_ != ProductSet::epoch()) clear_cache();
  for (ProductSet::Node node = produced_.root(); !node.is_leaf();) {
    const FeatureId feature = space_->feature_of(node);
    const bool selected = random.real() * chance(node) < feature_chances_[index_of(feature)] * chance(node.child(true));
    product.set({feature, selected});
    node = node.child(selected);
  }
  return product;
}

Configuration Relevance::typical(const ProductSet& set) const {
  for (const Production::Amount& row : amounts_) {
    if (space_->contains(set, row.product)) return row.product;
  }
  return space_->member(set.intersects(produced_) ? set & produced_ : set);
}

RiskSum Relevance::mass(const ProductSet& set) const {
  if (epoch_ != ProductSet::epoch()) clear_cache();
  if (amounts_.empty()) return chance(set.root());
  RiskSum& sum = cached_mass(set.root());
  if (sum < 0) {
    sum = 0;
    for (const Production::Amount& row : amounts_) sum += space_->contains(set, row.product) ? row.amount : 0;
  }
  return sum;
}

RiskSum Relevance::chance(ProductSet::Node node) const {
  if (node.is_leaf()) return node.id;
  if (const RiskSum known = cached_mass(node); known >= 0) return known;
  const RiskSum own_chance = feature_chances_[index_of(space_->feature_of(node))];
  const RiskSum result = own_chance * chance(node.child(true)) + (1 - own_chance) * chance(node.child(false));
  return masses_[node.id] = result;
}

RiskSum& Relevance::cached_mass(ProductSet::Node node) const {
  if (static_cast<std::size_t>(node.id) >= masses_.size()) masses_.resize(node.id + 1, -1);
  if (masses_[node.id] < 0) known_.push_back(node.id);
  return masses_[node.id];
}

void Relevance::clear_cache() const {
  for (const int id : known_) masses_[id] = -1;
  known_.clear();
  epoch_ = ProductSet::epoch();
}

}  // namespace faultline::behavior
