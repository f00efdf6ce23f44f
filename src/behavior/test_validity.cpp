// Explains why no product can run a test. Either the state that it has reached lacks the next action, or the guards of
// its steps contradict each other or the model. For the second, the guards are added to the model as constraints, and a
// minimal contradiction names the steps and rules to blame.
#include "behavior/test_validity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "logic/explanation.hpp"
#include "model/notation.hpp"

namespace faultline::behavior {
namespace {

/// What a product needs for the action, in whichever state of the position it is. Nothing if no state offers it.
std::optional<Formula> condition_of(const Behavior& behavior, const Position& position, ActionId action) {
  std::vector<Formula> guards;
  for (const ProductsInState& in_state : position) {
    for (const std::size_t index : behavior.leaving(in_state.state)) {
      const Transition& transition = behavior.transition(index);
      if (transition.action == action && std::ranges::count(guards, transition.guard) == 0)
        guards.push_back(transition.guard);
    }
  }
  if (guards.empty()) return std::nullopt;
  return guards.size() == 1 ? guards.front() : Formula::any(std::move(guards));
}

Impasse action_not_offered(const Behavior& behavior, const Position& position, const ActionTest& test,
                           std::size_t step) {
  constexpr std::size_t most_shown = 8;
  const TransitionSystem& system = behavior.system();
  std::vector<std::string> states;
  for (const ProductsInState& in_state : position) states.push_back('\'' + system[in_state.state] + '\'');
  std::vector<std::string> offered;
  for (const Move& move : behavior.moves(position)) offered.push_back(system[move.action]);
  for (std::vector<std::string>* names : {&states, &offered}) {
    if (names->size() <= most_shown) continue;
    names->resize(most_shown);
    names->emplace_back("...");
  }
  return {
      step, fmt::format("the state {} has no transition '{}'", fmt::join(states, " or "), system[test.actions[step]]),
      offered.empty() ? "end the test before this step" : fmt::format("possible here: {}", fmt::join(offered, ", "))};
}

/// The fewest steps and rules of the model that contradict each other.
Impasse guards_conflict(const Behavior& behavior, const ActionTest& test, const std::vector<Formula>& conditions) {
  FeatureModel demanding = behavior.model();
  std::map<std::string, std::size_t> step_by_condition;
  for (std::size_t step = conditions.size(); step-- > 0;) {
    if (step_by_condition.emplace(to_text(demanding, conditions[step]), step).second)
      demanding.constraints.push_back({conditions[step]});
  }
  std::map<std::size_t, std::string> steps;
  std::string rules;
  for (const Reason& reason : Explainer(demanding).why_impossible()) {
    if (reason.line == 0 && step_by_condition.contains(reason.rule)) {
      steps.emplace(step_by_condition[reason.rule], reason.rule);
    } else {
      rules += "\n    " + to_text(demanding, reason);
    }
  }
  // With several paths, each step may be possible on some path and yet no path have them all.
  if (steps.empty())
    steps.emplace(conditions.size() - 1,
                  to_text(demanding, conditions.back()) + ", which no product that came this way has");
  std::string cause = "no product meets all of this";
  for (const auto& [step, condition] : steps) {
    cause += fmt::format("\n    step {}, {}, needs {}", step + 1, behavior.system()[test.actions[step]], condition);
  }
  return {conditions.size() - 1, cause + rules, "split the test, or correct the steps"};
}

}  // namespace

std::optional<Impasse> find_impasse(const Behavior& behavior, const ActionTest& test) {
  if (!behavior.runners(test.actions).empty()) return std::nullopt;
  std::vector<Formula> conditions;
  for (Position position = behavior.start(); !position.empty();) {
    const std::size_t step = conditions.size();
    const std::optional<Formula> condition = condition_of(behavior, position, test.actions[step]);
    if (!condition) return action_not_offered(behavior, position, test, step);
    conditions.push_back(*condition);
    position = behavior.move(position, test.actions[step]).next;
  }
  return guards_conflict(behavior, test, conditions);
}

std::optional<std::vector<std::size_t>> find_path(const TransitionSystem& system, const ActionTest& test,
                                                  const Configuration& product) {
  std::vector<std::vector<std::size_t>> leaving(system.states.size());
  for (std::size_t index = 0; index < system.transitions.size(); ++index)
    leaving[index_of(system.transitions[index].source)].push_back(index);
  struct Visit {
    StateId state;
    std::size_t played;
    std::size_t parent;
    std::size_t transition;
  };
  std::vector<Visit> visits{{system.start, 0, 0, 0}};
  std::set<std::pair<std::size_t, StateId>> seen{{0, system.start}};
  for (std::size_t next = 0; next < visits.size(); ++next) {
    const Visit visit = visits[next];
    if (visit.played == test.actions.size()) {
      std::vector<std::size_t> path;
      for (std::size_t at = next; at != 0; at = visits[at].parent) path.push_back(visits[at].transition);
      std::ranges::reverse(path);
      return path;
    }
    for (const std::size_t index : leaving[index_of(visit.state)]) {
      const Transition& transition = system.transitions[index];
      if ((transition.action && transition.action != test.actions[visit.played]) || !transition.guard.holds_in(product))
        continue;
      const std::size_t played = visit.played + (transition.action ? 1 : 0);
      if (seen.emplace(played, transition.target).second) visits.push_back({transition.target, played, next, index});
    }
  }
  return std::nullopt;
}

}  // namespace faultline::behavior
