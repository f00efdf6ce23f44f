#include "behavior/criteria.hpp"

#include <deque>
#include <map>

namespace faultline::behavior {
namespace {

/// By transition, the products that have just taken it.
using Arrivals = std::map<std::size_t, ProductSet>;

/// Marks the transitions with this action, or the silent ones, that leave the position. Returns who took which.
Arrivals mark_step(const Behavior& behavior, const Position& position, const Arrivals& before,
                   std::optional<ActionId> action, Parts& parts) {
  Arrivals arrivals;
  for (const auto& [state, products] : position) {
    parts.states.set(index_of(state));
    const auto leaving = behavior.leaving(state);
    for (std::size_t place = 0; place < leaving.size(); ++place) {
      if (behavior.transition(leaving[place]).action != action) continue;
      const ProductSet takers = products & behavior.guard(leaving[place]);
      if (takers.empty()) continue;
      parts.transitions.set(leaving[place]);
      arrivals[leaving[place]] = takers;
      for (const auto& [previous, arrived] : before) {
        if (behavior.transition(previous).target == state && arrived.intersects(takers))
          parts.pairs[previous].set(place);
      }
    }
  }
  return arrivals;
}

void mark_test(const Behavior& behavior, const ActionTest& test, Parts& parts) {
  Position position = behavior.start(behavior.runners(test.actions));
  Arrivals arrivals;
  for (std::size_t step = 0;; ++step) {
    Arrivals silent = mark_step(behavior, position, {}, std::nullopt, parts);
    if (!silent.empty()) {
      arrivals.merge(silent);
      mark_step(behavior, position, arrivals, std::nullopt, parts);
    }
    if (step == test.actions.size()) return;
    arrivals = mark_step(behavior, position, arrivals, test.actions[step], parts);
    position = behavior.move(position, test.actions[step]).next;
  }
}

/// By state, the products that can get there.
std::vector<ProductSet> reaching_products(const Behavior& behavior) {
  std::vector<ProductSet> reaching(behavior.system().states.size());
  reaching[index_of(behavior.system().start)] = behavior.space().products();
  std::deque<StateId> changed{behavior.system().start};
  Bits waiting(reaching.size());
  for (; !changed.empty(); changed.pop_front()) {
    waiting.reset(index_of(changed.front()));
    for (const std::size_t index : behavior.leaving(changed.front())) {
      const StateId target = behavior.transition(index).target;
      ProductSet grown = reaching[index_of(target)] | (reaching[index_of(changed.front())] & behavior.guard(index));
      if (grown == reaching[index_of(target)]) continue;
      reaching[index_of(target)] = std::move(grown);
      if (!waiting.test(index_of(target))) changed.push_back(target);
      waiting.set(index_of(target));
    }
  }
  return reaching;
}

}  // namespace

Parts::Parts(const Behavior& behavior)
    : states(behavior.system().states.size()), transitions(behavior.system().transitions.size()) {
  for (const Transition& transition : behavior.system().transitions)
    pairs.emplace_back(behavior.leaving(transition.target).size());
}

std::size_t Parts::count(Criterion criterion) const {
  if (criterion != Criterion::pairs) return (criterion == Criterion::states ? states : transitions).count();
  std::size_t sum = 0;
  for (const Bits& followers : pairs) sum += followers.count();
  return sum;
}

std::size_t Parts::capacity(Criterion criterion) const {
  if (criterion != Criterion::pairs) return (criterion == Criterion::states ? states : transitions).size();
  std::size_t sum = 0;
  for (const Bits& followers : pairs) sum += followers.size();
  return sum;
}

Parts feasible_parts(const Behavior& behavior) {
  Parts parts(behavior);
  const std::vector<ProductSet> reaching = reaching_products(behavior);
  for (std::size_t state = 0; state < reaching.size(); ++state) parts.states.set(state, !reaching[state].empty());
  for (std::size_t index = 0; index < parts.transitions.size(); ++index) {
    const Transition& transition = behavior.transition(index);
    const ProductSet takers = reaching[index_of(transition.source)] & behavior.guard(index);
    parts.transitions.set(index, !takers.empty());
    const auto followers = behavior.leaving(transition.target);
    for (std::size_t place = 0; place < followers.size(); ++place)
      parts.pairs[index].set(place, takers.intersects(behavior.guard(followers[place])));
  }
  return parts;
}

Parts covered_parts(const Behavior& behavior, const Suite& suite) {
  Parts parts(behavior);
  for (const ActionTest& test : suite) mark_test(behavior, test, parts);
  return parts;
}

}  // namespace faultline::behavior
