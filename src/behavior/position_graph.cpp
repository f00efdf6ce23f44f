// The sequences of actions form a tree that grows exponentially. But what can follow a sequence depends only on its
// position, so sequences with the same position share one node, and the tree folds into a graph that is mostly small.
// Where it is not, `explore` builds the part that is likely to hold the riskiest sequences.
#include "behavior/position_graph.hpp"

#include <queue>

namespace faultline::behavior {
namespace {

using Node = PositionGraph::Node;

bool explore_by_length(PositionGraph& graph, std::size_t k, std::size_t edge_budget) {
  std::vector<Node> level{PositionGraph::root};
  std::vector<bool> seen{true};
  for (std::size_t length = 0; length < k && !level.empty(); ++length) {
    std::vector<Node> next;
    for (const Node node : level) {
      if (graph.edge_count() > edge_budget) return false;
      const auto edges = graph.expand(node);
      seen.resize(graph.size());
      for (const PositionGraph::Edge& edge : edges) {
        if (!seen[edge.target]) next.push_back(edge.target);
        seen[edge.target] = true;
      }
    }
    level = std::move(next);
  }
  return true;
}

/// Takes one set of products at a time, and expands every position that all of them can reach. A guard narrows the set,
/// so this follows long sequences that need no further features. The next set is that of the best waiting edge: one
/// that is relevant and risky, and leads to a state that has seldom been visited.
class SetExplorer {
 public:
  SetExplorer(PositionGraph& graph, const Behavior& behavior)
      : graph_(graph), behavior_(behavior), visits_(behavior.system().states.size()) {
    const auto& transitions = behavior.system().transitions;
    for (const Transition& transition : transitions)
      mean_risk_ += transition.risk / static_cast<double>(transitions.size());
  }

  void run(std::size_t edge_budget) {
    expand_same_products(PositionGraph::root, edge_budget);
    while (!waiting_.empty() && graph_.edge_count() <= edge_budget) {
      Candidate offer = waiting_.top();
      waiting_.pop();
      if (reached_[offer.node]) continue;
      if (const double current = priority(offer); current < offer.priority) {
        offer.priority = current;
        waiting_.push(offer);
      } else {
        expand_same_products(offer.node, edge_budget);
      }
    }
  }

 private:
  struct Candidate {
    double priority;
    double value;
    Node node;
    bool operator<(const Candidate& other) const {
      return std::pair(priority, other.node) < std::pair(other.priority, node);
    }
  };

  [[nodiscard]] std::size_t state_at(Node node) const { return index_of(graph_.position(node).front().state); }
  [[nodiscard]] double priority(const Candidate& offer) const {
    return offer.value / static_cast<double>(1 + visits_[state_at(offer.node)]);
  }

  void expand_same_products(Node first, std::size_t edge_budget) {
    const ProductSet admitted = products_at(graph_.position(first));
    reached_.resize(graph_.size());
    reached_[first] = true;
    for (std::queue<Node> queue({first}); !queue.empty() && graph_.edge_count() <= edge_budget; queue.pop()) {
      ++visits_[state_at(queue.front())];
      const auto edges = graph_.expand(queue.front());
      reached_.resize(graph_.size());
      for (const PositionGraph::Edge& edge : edges) {
        if (reached_[edge.target]) continue;
        const ProductSet products = products_at(graph_.position(edge.target));
        if (products == admitted) {
          reached_[edge.target] = true;
          queue.push(edge.target);
        } else {
          Candidate offer{0, edge.weight + mean_risk_ * static_cast<double>(behavior_.relevance().of(products)),
                          edge.target};
          offer.priority = priority(offer);
          waiting_.push(offer);
        }
      }
    }
  }

  PositionGraph& graph_;
  const Behavior& behavior_;
  double mean_risk_ = 0;
  std::vector<std::size_t> visits_;  ///< by state
  std::vector<bool> reached_;        ///< by node
  std::priority_queue<Candidate> waiting_;
};

}  // namespace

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

bool explore(PositionGraph& graph, const Behavior& behavior, std::size_t k, std::size_t edge_budget) {
  if (explore_by_length(graph, k, edge_budget / 3)) return true;
  SetExplorer(graph, behavior).run(edge_budget);
  return false;
}

}  // namespace faultline::behavior
