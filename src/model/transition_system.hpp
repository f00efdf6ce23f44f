#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/formula.hpp"
#include "support/place.hpp"

namespace faultline {

enum class StateId : std::uint32_t {};
enum class ActionId : std::uint32_t {};

constexpr std::size_t index_of(StateId state) { return static_cast<std::size_t>(state); }
constexpr std::size_t index_of(ActionId action) { return static_cast<std::size_t>(action); }

struct Transition {
  StateId source{};
  StateId target{};
  std::optional<ActionId> action;  ///< nothing for a silent transition
  Formula guard;                   ///< holds in the products that can take it
  double risk = 1;                 ///< the probability of a fault times its impact
};

/// A featured transition system with risks: the behaviour of all products of one feature model.
struct TransitionSystem {
  std::vector<std::string> states;
  std::vector<std::string> actions;
  StateId start{};
  std::vector<Transition> transitions;

  [[nodiscard]] const std::string& operator[](StateId state) const { return states[index_of(state)]; }
  [[nodiscard]] const std::string& operator[](ActionId action) const { return actions[index_of(action)]; }
};

/// Actions to play from the start state.
struct ActionTest {
  std::string name;
  std::vector<ActionId> actions;

  bool operator==(const ActionTest&) const = default;
};

using Suite = std::vector<ActionTest>;

/// How much each product matters. With neither list, all products weigh the same.
struct Production {
  struct Amount {
    Configuration product;
    double amount = 0;
  };
  /// The share of all units made that have the feature.
  struct Probability {
    FeatureId feature{};
    double probability = 0;
    Place place;
  };

  std::vector<Amount> amounts;
  std::vector<Probability> probabilities;
};

}  // namespace faultline
