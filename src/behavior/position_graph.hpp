#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "behavior/behavior.hpp"

namespace faultline::behavior {

/// The tree of all valid action sequences, folded: sequences that end in the same position share a node. It grows as
/// nodes are expanded.
class PositionGraph {
 public:
  using Node = std::uint32_t;
  static constexpr Node root = 0;

  struct Edge {
    ActionId action;
    Node target;
    double weight;  ///< of each sequence that ends with this edge, before any discount
  };

  /// For the sequences that one of `products` can run.
  PositionGraph(const Behavior& behavior, const ProductSet& products);

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] std::size_t edge_count() const { return edge_count_; }
  [[nodiscard]] const Position& position(Node node) const { return *nodes_[node].position; }
  [[nodiscard]] bool is_expanded(Node node) const { return nodes_[node].expanded; }
  /// By ascending action; none before the node is expanded. They stay in place while the graph grows.
  [[nodiscard]] std::span<const Edge> edges(Node node) const { return nodes_[node].edges; }

  std::span<const Edge> expand(Node node);

 private:
  struct PositionHash {
    std::size_t operator()(const Position& position) const;
  };
  struct Entry {
    const Position* position;
    std::vector<Edge> edges;
    bool expanded = false;
  };

  Node node_at(Position position);

  const Behavior* behavior_;
  std::unordered_map<Position, Node, PositionHash> by_position_;
  std::vector<Entry> nodes_;
  std::size_t edge_count_ = 0;
};

/// Expands the graph for a search among sequences of at most k actions, up to about `edge_budget` edges. Returns true
/// if it then holds them all. Otherwise it holds the short ones, and the long ones that many products can run.
bool explore(PositionGraph& graph, const Behavior& behavior, std::size_t k, std::size_t edge_budget);

}  // namespace faultline::behavior
