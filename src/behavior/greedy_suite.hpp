#pragma once

#include <limits>
#include <vector>

#include "behavior/position_graph.hpp"
#include "behavior/test_tree.hpp"

namespace faultline::behavior {

/// The most risk that one sequence can collect from each node of a graph, for each number of steps, by dynamic
/// programming. Values are discounted as if the node were the start.
class BestRiskTable {
 public:
  /// The graph must outlive this and no longer grow.
  BestRiskTable(const PositionGraph& graph, const Horizon& horizon);

  [[nodiscard]] const PositionGraph& graph() const { return *graph_; }
  [[nodiscard]] const Horizon& horizon() const { return horizon_; }

  /// With at most `steps` steps, from 1 to k, of which the edge is the first.
  [[nodiscard]] double through(const PositionGraph::Edge& edge, std::size_t steps) const {
    return edge.weight + horizon_.discount * best_[(steps - 1) * width_ + columns_[edge.target]];
  }
  /// The first edge of the best way on; null if nothing is to be gained.
  [[nodiscard]] const PositionGraph::Edge* best_edge(PositionGraph::Node node, std::size_t steps) const;

 private:
  const PositionGraph* graph_;
  Horizon horizon_;
  std::vector<std::uint32_t> columns_;  ///< by node; those without edges share column 0
  std::size_t width_ = 1;
  std::vector<double> best_;  ///< a row for each number of steps below k
};

/// Growing ends at the first of these that is reached, or when no risk is left.
struct SuiteLimits {
  std::size_t steps = 0;
  std::size_t tests = std::numeric_limits<std::size_t>::max();
  RiskSum weight = std::numeric_limits<RiskSum>::infinity();
};

/// What is scarce.
enum class SuiteCost : std::uint8_t { tests, steps };

/// Keeps adding the branch with the most new risk for its cost, up to `longest` actions from the start. Where tests are
/// the cost, this is optimal.
TestTree grow_greedily(const BestRiskTable& best_risks, SuiteCost cost, const SuiteLimits& limits, std::size_t longest);

}  // namespace faultline::behavior
