#include "behavior/sequence_sums.hpp"

#include <algorithm>
#include <set>

#include "behavior/position_graph.hpp"

namespace faultline::behavior {
namespace {

struct SequenceSums {
  RiskSum weight = 0;
  RiskSum count = 0;
};

std::optional<SequenceSums> sum_sequences(const Behavior& behavior, const ProductSet& products, const Horizon& horizon,
                                          std::size_t position_limit) {
  constexpr std::size_t edges_per_position = 12;
  constexpr std::size_t most_additions = 3'000'000'000;
  constexpr std::size_t lengths_foreseen = 30;
  PositionGraph graph(behavior, products);
  SequenceSums sums;
  std::size_t additions = 0;
  std::size_t last_growth = 0;
  // By node, the discounted number of sequences of the current length that end there.
  std::vector<RiskSum> sequences{1};
  for (std::size_t length = 1; length <= horizon.k; ++length) {
    std::vector<RiskSum> longer;
    for (PositionGraph::Node node = 0; node < sequences.size(); ++node) {
      if (sequences[node] == 0) continue;
      const auto edges = graph.expand(node);
      additions += edges.size();
      if (graph.size() > position_limit || graph.edge_count() > edges_per_position * position_limit)
        return std::nullopt;
      longer.resize(graph.size());
      for (const PositionGraph::Edge& edge : edges) {
        sums.weight += sequences[node] * edge.weight;
        sums.count += sequences[node];
        longer[edge.target] += sequences[node] * horizon.discount;
      }
    }
    const std::size_t growth = longer.size() - std::min(sequences.size(), longer.size());
    const std::size_t foreseen = graph.size() + growth * std::min(horizon.k - length, lengths_foreseen);
    if (additions > most_additions || (growth > last_growth && foreseen > position_limit)) return std::nullopt;
    last_growth = growth;
    sequences = std::move(longer);
  }
  return sums;
}

/// Products that together can run every valid sequence: those that meet a maximal set of guards. They are
/// often very few, and then so are the positions. All products if they are many.
ProductSet most_capable_products(const Behavior& behavior) {
  constexpr std::size_t most_kinds = 200;
  std::vector<ProductSet> guards;
  std::set<int> seen;
  for (std::size_t index = 0; index < behavior.system().transitions.size(); ++index) {
    if (seen.insert(behavior.guard(index).root().id).second) guards.push_back(behavior.guard(index));
  }
  ProductSet chosen;
  ProductSet unmatched = behavior.space().products();
  for (std::size_t kinds = 0; !unmatched.empty(); ++kinds) {
    if (kinds == most_kinds) return behavior.space().products();
    ProductSet kind = unmatched;
    ProductSet can_do_more;
    for (const ProductSet& guard : guards) {
      if (kind.intersects(guard)) {
        kind &= guard;
      } else {
        can_do_more |= guard;
      }
    }
    chosen |= kind;
    unmatched &= can_do_more;
  }
  return chosen;
}

}  // namespace

std::optional<RiskSum> total_by_sets(const Behavior& behavior, const Horizon& horizon, std::size_t position_limit) {
  const auto sums = sum_sequences(behavior, behavior.relevance().produced(), horizon, position_limit);
  return sums ? std::optional(sums->weight) : std::nullopt;
}

std::optional<RiskSum> count_sequences(const Behavior& behavior, std::size_t k) {
  const auto sums = sum_sequences(behavior, most_capable_products(behavior), {.k = k}, most_positions / 4);
  return sums ? std::optional(sums->count) : std::nullopt;
}

}  // namespace faultline::behavior
