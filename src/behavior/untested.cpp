#include "behavior/untested.hpp"

#include <algorithm>
#include <map>

#include "behavior/exploration.hpp"

namespace faultline::behavior {
namespace {

/// A sequence in a breadth-first search.
struct SearchedSequence {
  PositionGraph::Node node;
  std::optional<std::size_t> prefix;  ///< in the supertest, while it is tested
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

std::vector<UntestedSequence> riskiest_untested(const Behavior& behavior, const Supertest& tested,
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
