#include "behavior/position_graph.hpp"

namespace faultline::behavior {

PositionGraph::PositionGraph(const Behavior& behavior, const ProductSet& products) : behavior_(&behavior) {
  node_at(behavior.start(products));
}

std::span<const PositionGraph::Edge> PositionGraph::expand(Node node) {
  if (!is_expanded(node)) {
    std::vector<Move> moves = behavior_->moves(position(node));
    std::vector<Edge> edges;
    edges.reserve(moves.size());
    for (Move& move : moves)
      edges.push_back({move.action, node_at(std::move(move.next)), static_cast<double>(move.weight)});
    edge_count_ += edges.size();
    nodes_[node].edges = std::move(edges);
    nodes_[node].expanded = true;
  }
  return edges(node);
}

std::size_t PositionGraph::PositionHash::operator()(const Position& position) const {
  std::size_t hash = 0;
  for (const auto& [state, products] : position)
    hash = (hash * 1'000'003 + products.root().id) * 1'000'003 + index_of(state);
  return hash;
}

PositionGraph::Node PositionGraph::node_at(Position position) {
  const auto [entry, added] = by_position_.try_emplace(std::move(position), static_cast<Node>(nodes_.size()));
  if (added) nodes_.push_back({&entry->first});
  return entry->second;
}

}  // namespace faultline::behavior
