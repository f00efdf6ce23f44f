#include "behavior/product_totals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "support/error.hpp"

namespace faultline::behavior {
namespace {

/// The products for which an action leads to exactly these states, at this highest risk.
struct Outcome {
  ProductSet products;
  std::vector<StateId> targets;
  double risk = 0;
};

void check_determinized_size(const Behavior& behavior, std::size_t size) {
  if (size <= std::max(most_deterministic_transitions, behavior.system().transitions.size())) return;
  throw UnfinishedError(
      fmt::format("the system is so nondeterministic that it needs more than the limit of {} transitions",
                  most_deterministic_transitions),
      "lower -k, or give different actions to transitions that leave one state");
}

/// Splits the outcomes of an action by one more of its transitions.
void split_outcomes(std::vector<Outcome>& outcomes, const Transition& transition, const ProductSet& takers) {
  ProductSet alone = takers;
  for (std::size_t index = 0, known = outcomes.size(); index < known; ++index) {
    Outcome both{outcomes[index].products & takers, outcomes[index].targets,
                 std::max(outcomes[index].risk, transition.risk)};
    if (both.products.empty()) continue;
    const auto place = std::ranges::lower_bound(both.targets, transition.target);
    if (place == both.targets.end() || *place != transition.target) both.targets.insert(place, transition.target);
    alone -= both.products;
    outcomes[index].products -= both.products;
    outcomes.push_back(std::move(both));
  }
  outcomes.push_back({alone, {transition.target}, transition.risk});
  std::erase_if(outcomes, [](const Outcome& outcome) { return outcome.products.empty(); });
}

std::vector<Outcome> outcomes_from(const Behavior& behavior, const std::vector<StateId>& states) {
  Position position;
  for (const StateId state : states) position.push_back({state, behavior.relevance().produced()});
  std::map<ActionId, std::vector<Outcome>> by_action;
  for (const auto& [state, products] : behavior.with_silent_steps(std::move(position))) {
    for (const std::size_t index : behavior.leaving(state)) {
      const Transition& transition = behavior.transition(index);
      if (!transition.action) continue;
      split_outcomes(by_action[*transition.action], transition, products & behavior.guard(index));
      check_determinized_size(behavior, by_action[*transition.action].size());
    }
  }
  std::vector<Outcome> all;
  for (auto& [action, outcomes] : by_action) std::ranges::move(outcomes, std::back_inserter(all));
  return all;
}

/// Products go through the system side by side, which the compiler turns into vector instructions.
constexpr std::size_t lane_count = 8;
using Lanes = std::array<double, lane_count>;

/// Divides each lane by its sum, which it returns: the numbers of paths would soon leave the range of a double.
Lanes normalize_lanes(std::vector<Lanes>& paths) {
  Lanes sums{};
  for (const Lanes& state : paths) {
    for (std::size_t lane = 0; lane < lane_count; ++lane) sums[lane] += state[lane];
  }
  Lanes factors{};
  for (std::size_t lane = 0; lane < lane_count; ++lane) factors[lane] = sums[lane] > 1e-300 ? 1 / sums[lane] : 0;
  for (Lanes& state : paths) {
    for (std::size_t lane = 0; lane < lane_count; ++lane) state[lane] *= factors[lane];
  }
  return sums;
}

}  // namespace

ProductTotals::ProductTotals(const Behavior& behavior, const Horizon& horizon)
    : space_(&behavior.space()), horizon_(horizon) {
  std::vector<std::vector<StateId>> subsets{{behavior.system().start}};
  std::map<std::vector<StateId>, std::uint32_t> subset_numbers{{subsets[0], 0}};
  std::map<int, std::uint32_t> guard_numbers;
  std::uint32_t source = 0;
  for (std::size_t depth = 0; depth < horizon.k && source < subsets.size(); ++depth) {
    for (const std::size_t end = subsets.size(); source < end; ++source) {
      for (const Outcome& outcome : outcomes_from(behavior, subsets[source])) {
        const auto [target, new_target] = subset_numbers.emplace(outcome.targets, subsets.size());
        if (new_target) subsets.push_back(outcome.targets);
        const auto [guard, new_guard] = guard_numbers.emplace(outcome.products.root().id, guards_.size());
        if (new_guard) guards_.push_back(outcome.products);
        steps_.push_back({source, target->second, guard->second, outcome.risk});
      }
      check_determinized_size(behavior, steps_.size());
    }
  }
  state_count_ = subsets.size();
}

std::vector<RiskSum> ProductTotals::of(std::span<const Configuration> products) const {
  std::vector<RiskSum> totals;
  for (std::size_t first = 0; first < products.size(); first += lane_count) {
    add_batch(products.subspan(first, std::min(lane_count, products.size() - first)), totals);
  }
  return totals;
}

void ProductTotals::add_batch(std::span<const Configuration> products, std::vector<RiskSum>& totals) const {
  std::vector<Lanes> enabled(guards_.size());
  for (std::size_t guard = 0; guard < guards_.size(); ++guard) {
    for (std::size_t lane = 0; lane < products.size(); ++lane)
      enabled[guard][lane] = space_->contains(guards_[guard], products[lane]) ? 1 : 0;
  }
  std::vector<Lanes> exit_risk(state_count_);
  for (const Step& step : steps_) {
    for (std::size_t lane = 0; lane < lane_count; ++lane)
      exit_risk[step.source][lane] += enabled[step.guard][lane] * step.risk;
  }

  std::array<RiskSum, lane_count> sums{};
  std::array<RiskSum, lane_count> scales{};
  scales.fill(1);
  std::vector<Lanes> paths(state_count_);
  std::vector<Lanes> longer(state_count_);
  paths[0].fill(1);
  for (std::size_t length = 1; length <= horizon_.k; ++length) {
    Lanes risk{};
    for (std::size_t state = 0; state < state_count_; ++state) {
      for (std::size_t lane = 0; lane < lane_count; ++lane) risk[lane] += paths[state][lane] * exit_risk[state][lane];
    }
    std::ranges::fill(longer, Lanes{});
    for (const Step& step : steps_) {
      Lanes arriving = longer[step.target];
      for (std::size_t lane = 0; lane < lane_count; ++lane)
        arriving[lane] += paths[step.source][lane] * enabled[step.guard][lane];
      longer[step.target] = arriving;
    }
    const Lanes growth = normalize_lanes(longer);
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
      sums[lane] += scales[lane] * risk[lane];
      scales[lane] *= RiskSum{growth[lane]} * horizon_.discount;
    }
    paths.swap(longer);
  }
  totals.insert(totals.end(), sums.begin(), sums.begin() + products.size());
}

}  // namespace faultline::behavior
