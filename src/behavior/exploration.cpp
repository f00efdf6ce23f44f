#include "behavior/exploration.hpp"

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

/// Admits one set of products at a time and expands every position with it, so that a sequence that has paid for a
/// guard can go on through all that asks for no more. The next set is that of the most promising edge: relevant, risky,
/// and leading to a state that has been seen little.
class SetExplorer {
 public:
  SetExplorer(PositionGraph& graph, const Behavior& behavior)
      : graph_(graph), behavior_(behavior), visits_(behavior.system().states.size()) {
    const auto& transitions = behavior.system().transitions;
    for (const Transition& transition : transitions)
      mean_risk_ += transition.risk / static_cast<double>(transitions.size());
  }

  void run(std::size_t edge_budget) {
    flood(PositionGraph::root, edge_budget);
    while (!waiting_.empty() && graph_.edge_count() <= edge_budget) {
      Offer offer = waiting_.top();
      waiting_.pop();
      if (reached_[offer.node]) continue;
      if (const double current = priority(offer); current < offer.priority) {
        offer.priority = current;
        waiting_.push(offer);
      } else {
        flood(offer.node, edge_budget);
      }
    }
  }

 private:
  struct Offer {
    double priority;
    double promise;
    Node node;
    bool operator<(const Offer& other) const {
      return std::pair(priority, other.node) < std::pair(other.priority, node);
    }
  };

  [[nodiscard]] std::size_t state_at(Node node) const { return index_of(graph_.position(node).front().state); }
  [[nodiscard]] double priority(const Offer& offer) const {
    return offer.promise / static_cast<double>(1 + visits_[state_at(offer.node)]);
  }

  void flood(Node first, std::size_t edge_budget) {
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
          Offer offer{0, edge.weight + mean_risk_ * static_cast<double>(behavior_.relevance().of(products)),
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
  std::priority_queue<Offer> waiting_;
};

}  // namespace

bool explore(PositionGraph& graph, const Behavior& behavior, std::size_t k, std::size_t edge_budget) {
  if (explore_by_length(graph, k, edge_budget / 3)) return true;
  SetExplorer(graph, behavior).run(edge_budget);
  return false;
}

}  // namespace faultline::behavior
