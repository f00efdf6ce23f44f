// Builds a suite by adding the best branch again and again. A table holds, for each position and number of steps, the
// most risk that one sequence can collect from there. Tests overlap only in their prefixes, so everything after a
// branch leaves the suite's tree is new, and the table gives its exact gain.
#include "behavior/greedy_suite.hpp"

#include <algorithm>
#include <queue>

namespace faultline::behavior {
namespace {

class GreedyGrower {
 public:
  GreedyGrower(const BestRiskTable& best_risks, SuiteCost cost, const SuiteLimits& limits, std::size_t longest)
      : best_risks_(best_risks),
        cost_(cost),
        limits_(limits),
        longest_(longest),
        tree_(best_risks.horizon().discount) {}

  TestTree grow() && {
    offer(0);
    while (!offers_.empty() && tree_.steps() < limits_.steps && tree_.weight() < limits_.weight) {
      const Branch promised = offers_.top();
      offers_.pop();
      // A branch only loses worth as the budget shrinks, so one that has kept its worth is still the best.
      const Branch branch = best_branch(promised.prefix);
      if (branch.worth >= promised.worth) take(branch);
      offer(promised.prefix);
    }
    return std::move(tree_);
  }

 private:
  struct Branch {
    double worth = 0;  ///< risk per cost
    std::size_t prefix = 0;
    const PositionGraph::Edge* edge = nullptr;
    std::size_t steps = 0;
    bool operator<(const Branch& other) const {
      return std::pair(worth, other.prefix) < std::pair(other.worth, prefix);
    }
  };

  void offer(std::size_t prefix) {
    if (const Branch branch = best_branch(prefix); branch.worth > 0) offers_.push(branch);
  }

  [[nodiscard]] Branch best_branch(std::size_t prefix) const {
    const TestTree::Prefix& from = tree_[prefix];
    // Making a test longer costs the new steps; any other branch is a new test that must repeat the prefix.
    const std::size_t repeated = tree_.is_test(prefix) ? 0 : from.length;
    const std::size_t steps_left = limits_.steps - tree_.steps();
    if (from.length == longest_ || repeated >= steps_left || (!tree_.is_test(prefix) && tree_.tests() >= limits_.tests))
      return {};
    const std::size_t most = std::min(longest_ - from.length, steps_left - repeated);
    Branch best{.prefix = prefix};
    for (const PositionGraph::Edge& edge : best_risks_.graph().edges(from.node)) {
      if (std::ranges::any_of(from.children, [&](std::size_t child) { return tree_[child].action == edge.action; }))
        continue;
      for (std::size_t steps = most; steps >= (cost_ == SuiteCost::tests ? most : 1); --steps) {
        const double price = cost_ == SuiteCost::tests ? 1 : static_cast<double>(repeated + steps);
        const double worth = from.factor * best_risks_.through(edge, steps) / price;
        if (worth > best.worth) best = {worth, prefix, &edge, steps};
      }
    }
    return best;
  }

  void take(const Branch& branch) {
    const std::size_t first = tree_.size();
    std::size_t prefix = branch.prefix;
    const PositionGraph::Edge* edge = branch.edge;
    for (std::size_t left = branch.steps; edge != nullptr && tree_.weight() < limits_.weight;) {
      prefix = tree_.extend(prefix, *edge);
      edge = --left > 0 ? best_risks_.best_edge(edge->target, left) : nullptr;
    }
    for (std::size_t added = first; added < tree_.size(); ++added) offer(added);
  }

  const BestRiskTable& best_risks_;
  SuiteCost cost_;
  SuiteLimits limits_;
  std::size_t longest_;
  TestTree tree_;
  std::priority_queue<Branch> offers_;
};

}  // namespace

BestRiskTable::BestRiskTable(const PositionGraph& graph, const Horizon& horizon)
    : graph_(&graph), horizon_(horizon), columns_(graph.size()) {
  for (PositionGraph::Node node = 0; node < graph.size(); ++node) {
    if (!graph.edges(node).empty()) columns_[node] = static_cast<std::uint32_t>(width_++);
  }
  best_.resize(horizon.k * width_);
  for (std::size_t steps = 1; steps < horizon.k; ++steps) {
    for (PositionGraph::Node node = 0; node < graph.size(); ++node) {
      double best = 0;
      for (const PositionGraph::Edge& edge : graph.edges(node)) best = std::max(best, through(edge, steps));
      best_[steps * width_ + columns_[node]] = best;
    }
  }
}

const PositionGraph::Edge* BestRiskTable::best_edge(PositionGraph::Node node, std::size_t steps) const {
  const PositionGraph::Edge* best = nullptr;
  double most = 0;
  for (const PositionGraph::Edge& edge : graph_->edges(node)) {
    if (const double value = through(edge, steps); value > most) {
      most = value;
      best = &edge;
    }
  }
  return best;
}

TestTree grow_greedily(const BestRiskTable& best_risks, SuiteCost cost, const SuiteLimits& limits,
                       std::size_t longest) {
  return GreedyGrower(best_risks, cost, limits, longest).grow();
}

}  // namespace faultline::behavior
