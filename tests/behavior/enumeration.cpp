#include "enumeration.hpp"

#include <algorithm>
#include <set>

#include "helpers/small_models.hpp"
#include "logic/solver.hpp"

namespace faultline::testing {
namespace {

/// Adds `share` of the last risk of each continuation, for a product that has just these transitions.
void walk_product(const std::vector<const Transition*>& enabled, std::set<StateId> states, const Sequence& sequence,
                  double share, const Horizon& horizon, std::map<Sequence, double>& weights) {
  if (sequence.size() == horizon.k) return;
  for (std::size_t before = 0; std::exchange(before, states.size()) != states.size();) {
    for (const Transition* transition : enabled) {
      if (!transition->action && states.contains(transition->source)) states.insert(transition->target);
    }
  }
  std::map<ActionId, std::pair<std::set<StateId>, double>> outcomes;
  for (const Transition* transition : enabled) {
    if (!transition->action || !states.contains(transition->source)) continue;
    auto& [targets, risk] = outcomes[*transition->action];
    targets.insert(transition->target);
    risk = std::max(risk, transition->risk);
  }
  for (const auto& [action, outcome] : outcomes) {
    Sequence longer = sequence;
    longer.push_back(action);
    weights[longer] += share * outcome.second;
    walk_product(enabled, outcome.first, longer, share * horizon.discount, horizon, weights);
  }
}

Sample products_one_by_one(const FeatureModel& model) {
  Sample products;
  for (Solver solver(encode(model)); solver.solve();) {
    products.push_back(solver.configuration());
    Clause other;
    for (std::size_t index = 0; index < model.size(); ++index)
      other.push_back(!products.back().literal(feature_at(index)));
    solver.add(other);
  }
  return products;
}

}  // namespace

std::map<Sequence, double> enumerate_sequences(const FeatureModel& model, const TransitionSystem& system,
                                               const Production& production, const Horizon& horizon) {
  std::map<std::vector<const Transition*>, double> amounts;  // products with the same transitions walk alike
  double whole = 0;
  for (const Configuration& product : products_one_by_one(model)) {
    std::vector<const Transition*> enabled;
    for (const Transition& transition : system.transitions) {
      if (transition.guard.holds_in(product)) enabled.push_back(&transition);
    }
    double amount = production.amounts.empty() ? 1 : 0;
    for (const Production::Amount& row : production.amounts) amount += row.product == product ? row.amount : 0;
    amounts[enabled] += amount;
    whole += amount;
  }
  std::map<Sequence, double> weights;
  for (const auto& [enabled, amount] : amounts)
    walk_product(enabled, {system.start}, {}, amount / whole, horizon, weights);
  return weights;
}

double sum_of(const std::map<Sequence, double>& weights) {
  double sum = 0;
  for (const auto& [sequence, weight] : weights) sum += weight;
  return sum;
}

double sum_of(const std::map<Sequence, double>& weights, const Suite& suite) {
  std::map<Sequence, double> tested;
  for (const ActionTest& test : suite) {
    for (Sequence prefix = test.actions; !prefix.empty(); prefix.pop_back()) {
      if (weights.contains(prefix)) tested[prefix] = weights.at(prefix);
    }
  }
  return sum_of(tested);
}

RandomLine random_line(Random& random) {
  constexpr std::size_t features = 6;
  RandomLine line;
  Sample products;
  while (products.size() < 2) products = all_products(line.model = random_model(random, features));
  line.system = {{"s0", "s1", "s2", "s3"}, {"a", "b", "c", "d"}};
  const auto state = [&] { return static_cast<StateId>(random.below(line.system.states.size())); };
  for (std::size_t left = 6 + random.below(7); left > 0; --left) {
    Transition transition{state(), state()};
    if (!random.chance(0.12)) transition.action = static_cast<ActionId>(random.below(line.system.actions.size()));
    if (random.chance(0.6)) transition.guard = random_formula(random, features, 1);
    transition.risk = static_cast<double>(random.below(26));
    line.system.transitions.push_back(std::move(transition));
  }
  for (std::size_t left = random.chance(0.5) ? 4 : 0; left > 0; --left) {
    line.production.amounts.push_back({products[random.below(products.size())], 1 + 99 * random.real()});
  }
  return line;
}

Suite random_suite(Random& random, const std::map<Sequence, double>& sequences, std::size_t count) {
  Suite suite;
  for (const auto& [sequence, weight] : sequences) suite.push_back({.actions = sequence});
  random.shuffle(suite);
  suite.resize(std::min(count, suite.size()));
  return suite;
}

}  // namespace faultline::testing
