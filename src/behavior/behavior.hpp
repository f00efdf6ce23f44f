#pragma once

#include <span>
#include <vector>

#include "behavior/relevance.hpp"

namespace faultline::behavior {

/// The products that an action sequence can have brought to one state.
struct ProductsInState {
  StateId state{};
  ProductSet products;

  bool operator==(const ProductsInState&) const = default;
};

/// All that the future of an action sequence depends on: which products are in which state, by ascending state, after
/// silent steps. Empty if no product can run the sequence.
using Position = std::vector<ProductsInState>;

ProductSet products_at(const Position& position);

/// One more action.
struct Move {
  ActionId action{};
  Position next;
  /// Relevance times risk. A product with several transitions for the action counts once, with the highest risk.
  RiskSum weight = 0;
};

/// Which sequences count: those of at most `k` actions, each with its weight times `discount`^(length - 1).
struct Horizon {
  std::size_t k = 1;
  double discount = 1;
};

/// A transition system with its model and production, ready to be run on all products at once. It follows Haasjes,
/// "Towards a Semantic Framework for Software Product Line Test Coverage" (2016). Not for use by several threads.
class Behavior {
 public:
  /// The model and the system must outlive this. Throws InputError if the model is void.
  Behavior(const FeatureModel& model, const TransitionSystem& system, const Production& production = {});
  Behavior(const Behavior&) = delete;
  Behavior& operator=(const Behavior&) = delete;

  [[nodiscard]] const FeatureModel& model() const { return *model_; }
  [[nodiscard]] const TransitionSystem& system() const { return *system_; }
  [[nodiscard]] const ProductSpace& space() const { return space_; }
  [[nodiscard]] const Relevance& relevance() const { return relevance_; }

  /// Transitions are named by their index in the system. Silent ones come first, then by action and falling risk.
  [[nodiscard]] std::span<const std::size_t> leaving(StateId state) const { return leaving_[index_of(state)]; }
  [[nodiscard]] const Transition& transition(std::size_t index) const { return system_->transitions[index]; }
  [[nodiscard]] const ProductSet& guard(std::size_t transition) const { return guards_[transition]; }

  [[nodiscard]] Position start() const { return start(space_.products()); }
  [[nodiscard]] Position start(const ProductSet& products) const;
  [[nodiscard]] Move move(const Position& from, ActionId action) const;
  /// Those that some product can make, by ascending action.
  [[nodiscard]] std::vector<Move> moves(const Position& from) const;
  /// The products that can run all the actions.
  [[nodiscard]] ProductSet runners(std::span<const ActionId> actions) const;

  /// Adds where silent transitions lead, and merges and sorts the entries by state.
  [[nodiscard]] Position with_silent_steps(Position position) const;

 private:
  /// A transition with the products that take it.
  using Taken = std::pair<const Transition*, ProductSet>;
  [[nodiscard]] Move combine(ActionId action, std::span<Taken> taken) const;

  const FeatureModel* model_;
  const TransitionSystem* system_;
  ProductSpace space_;
  Relevance relevance_;
  std::vector<ProductSet> guards_;
  std::vector<std::vector<std::size_t>> leaving_;
};

}  // namespace faultline::behavior
