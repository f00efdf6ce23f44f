#include "behavior/prospects.hpp"

#include <algorithm>

namespace faultline::behavior {

Prospects::Prospects(const PositionGraph& graph, const Horizon& horizon)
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

const PositionGraph::Edge* Prospects::best_edge(PositionGraph::Node node, std::size_t steps) const {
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

}  // namespace faultline::behavior
