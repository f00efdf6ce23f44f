// Runs a featured transition system on all products at once. Instead of one state, a run holds for each state the set
// of products that can be there. A transition intersects that set with its guard. The sets are decision diagrams, so
// the cost depends on the guards and not on the number of products.
#include "behavior/behavior.hpp"

#include <algorithm>
#include <map>

#include "logic/explanation.hpp"

namespace faultline::behavior {
namespace {

const FeatureModel* with_products(const FeatureModel& model) {
  require_products(model);
  return &model;
}

/// Silent first, then by action, then the riskiest first.
auto action_and_risk(const Transition& transition) { return std::pair(transition.action, -transition.risk); }

}  // namespace

ProductSet products_at(const Position& position) {
  ProductSet products;
  for (const ProductsInState& in_state : position) products |= in_state.products;
  return products;
}

Behavior::Behavior(const FeatureModel& model, const TransitionSystem& system, const Production& production)
    : model_(with_products(model)),
      system_(&system),
      space_(model),
      relevance_(space_, production),
      leaving_(system.states.size()) {
  for (const Transition& each : system.transitions) {
    leaving_[index_of(each.source)].push_back(guards_.size());
    guards_.push_back(space_.where(each.guard));
  }
  for (std::vector<std::size_t>& indexes : leaving_) {
    std::ranges::stable_sort(indexes, {}, [&](std::size_t index) { return action_and_risk(transition(index)); });
  }
}

Position Behavior::start(const ProductSet& products) const { return with_silent_steps({{system_->start, products}}); }

Move Behavior::move(const Position& from, ActionId action) const {
  std::vector<Taken> taken;
  for (const auto& [state, products] : from) {
    const auto action_of = [&](std::size_t index) { return transition(index).action; };
    for (const std::size_t index : std::ranges::equal_range(leaving(state), std::optional(action), {}, action_of)) {
      if (ProductSet takers = products & guards_[index]; !takers.empty())
        taken.emplace_back(&transition(index), std::move(takers));
    }
  }
  std::ranges::stable_sort(taken, {}, [](const Taken& each) { return action_and_risk(*each.first); });
  return combine(action, taken);
}

std::vector<Move> Behavior::moves(const Position& from) const {
  std::vector<Taken> taken;
  for (const auto& [state, products] : from) {
    for (const std::size_t index : leaving(state)) {
      if (!transition(index).action) continue;
      if (ProductSet takers = products & guards_[index]; !takers.empty())
        taken.emplace_back(&transition(index), std::move(takers));
    }
  }
  if (from.size() > 1)
    std::ranges::stable_sort(taken, {}, [](const Taken& each) { return action_and_risk(*each.first); });
  std::vector<Move> result;
  result.reserve(taken.size());
  for (auto first = taken.begin(); first != taken.end();) {
    const ActionId action = *first->first->action;
    const auto last = std::find_if(first, taken.end(), [&](const Taken& each) { return each.first->action != action; });
    result.push_back(combine(action, {first, last}));
    first = last;
  }
  return result;
}

ProductSet Behavior::runners(std::span<const ActionId> actions) const {
  Position position = start();
  for (const ActionId action : actions) position = move(position, action).next;
  return products_at(position);
}

Position Behavior::with_silent_steps(Position position) const {
  const auto has_silent_exit = [&](StateId state) {
    return !leaving(state).empty() && !transition(leaving(state)[0]).action;
  };
  if (position.size() == 1 && !has_silent_exit(position[0].state)) return position;

  std::map<StateId, ProductSet> reached;
  while (!position.empty()) {
    const auto [state, products] = std::move(position.back());
    position.pop_back();
    const ProductSet newcomers = products - reached[state];
    if (newcomers.empty()) continue;
    reached[state] |= newcomers;
    for (const std::size_t index : leaving(state)) {
      if (transition(index).action) break;
      position.push_back({transition(index).target, newcomers & guards_[index]});
    }
  }
  for (auto& [state, products] : reached) {
    if (!products.empty()) position.push_back({state, std::move(products)});
  }
  return position;
}

Move Behavior::combine(ActionId action, std::span<Taken> taken) const {
  Move result{action};
  ProductSet credited;
  for (auto& [way, products] : taken) {
    result.weight += relevance_.of(products - credited) * way->risk;
    if (taken.size() > 1) credited |= products;
    result.next.push_back({way->target, std::move(products)});
  }
  result.next = with_silent_steps(std::move(result.next));
  return result;
}

}  // namespace faultline::behavior
