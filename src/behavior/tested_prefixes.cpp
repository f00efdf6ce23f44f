#include "behavior/tested_prefixes.hpp"

#include <algorithm>
#include <map>

#include "behavior/position_graph.hpp"

namespace faultline::behavior {
namespace {

/// A sequence in a breadth-first search.
struct SearchedSequence {
  PositionGraph::Node node;
  std::optional<std::size_t> prefix;  ///< among the tested prefixes, as long as it is one
  std::size_t parent;
  ActionId action;
  std::size_t length;
  RiskSum factor;  ///< the discount of its next action
};

struct HeaviestEnding {
  RiskSum weight = 0;
  std::size_t parent = 0;
};

std::vector<UntestedSequence> spell_heaviest(const std::vector<SearchedSequence>& sequences,
                                             const std::map<ActionId, HeaviestEnding>& endings, std::size_t count) {
  std::vector<std::pair<ActionId, HeaviestEnding>> ranked(endings.begin(), endings.end());
  std::ranges::stable_sort(ranked, {},
                           [](const auto& entry) { return std::pair(-entry.second.weight, entry.second.parent); });
  std::vector<UntestedSequence> result;
  for (const auto& [action, ending] : ranked) {
    if (result.size() == count || ending.weight == 0) break;
    std::vector<ActionId> actions{action};
    for (std::size_t at = ending.parent; at != 0; at = sequences[at].parent) actions.push_back(sequences[at].action);
    std::ranges::reverse(actions);
    result.push_back({std::move(actions), ending.weight});
  }
  return result;
}

}  // namespace

TestedPrefixes::TestedPrefixes(const Behavior& behavior, const Suite& suite, const Horizon& horizon)
    : k_(horizon.k), prefixes_{{behavior.start()}} {
  for (const ActionTest& test : suite) {
    std::size_t at = 0;
    RiskSum factor = 1;
    for (const ActionId action : test.actions) {
      if (!prefixes_[at].children.contains(action)) {
        Move move = behavior.move(prefixes_[at].position, action);
        if (move.next.empty()) break;
        const std::size_t length = prefixes_[at].length + 1;
        prefixes_[at].children[action] = prefixes_.size();
        prefixes_.push_back({std::move(move.next), at, length, length <= k_ ? factor * move.weight : 0});
      }
      at = prefixes_[at].children[action];
      factor *= horizon.discount;
    }
    ends_.push_back(at);
  }
}

RiskSum TestedPrefixes::weight() const {
  RiskSum sum = 0;
  for (const Prefix& prefix : prefixes_) sum += prefix.weight;
  return sum;
}

std::size_t TestedPrefixes::sequence_count() const {
  return std::ranges::count_if(prefixes_,
                               [&](const Prefix& prefix) { return prefix.length > 0 && prefix.length <= k_; });
}

std::vector<UntestedSequence> riskiest_untested(const Behavior& behavior, const TestedPrefixes& tested,
                                                const Horizon& horizon, std::size_t count) {
  constexpr std::size_t edge_budget = 500'000;
  PositionGraph graph(behavior, behavior.relevance().produced());
  explore(graph, behavior, horizon.k, edge_budget);

  // Of the untested sequences that end in one position, only the shortest needs to be continued.
  std::vector<SearchedSequence> sequences{{PositionGraph::root, 0, 0, {}, 0, 1}};
  std::vector<bool> reached_untested;
  std::map<ActionId, HeaviestEnding> endings;
  for (std::size_t at = 0; at < sequences.size() && sequences[at].length < horizon.k; ++at) {
    const SearchedSequence from = sequences[at];
    const auto edges = from.prefix ? graph.expand(from.node) : graph.edges(from.node);
    reached_untested.resize(graph.size());
    for (const PositionGraph::Edge& edge : edges) {
      SearchedSequence longer{edge.target, std::nullopt,    at,
                              edge.action, from.length + 1, from.factor * horizon.discount};
      if (from.prefix && tested.prefixes()[*from.prefix].children.contains(edge.action)) {
        longer.prefix = tested.prefixes()[*from.prefix].children.at(edge.action);
        sequences.push_back(longer);
        continue;
      }
      HeaviestEnding& ending = endings[edge.action];
      if (from.factor * edge.weight > ending.weight) ending = {from.factor * edge.weight, at};
      if (!reached_untested[edge.target]) sequences.push_back(longer);
      reached_untested[edge.target] = true;
    }
  }
  return spell_heaviest(sequences, endings, count);
}

}  // namespace faultline::behavior
