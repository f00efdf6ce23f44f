// CLUE's order. Tests with similar text probably reveal the same bugs, so taking one from each cluster in turn reaches
// different bugs sooner. Within a cluster, products with more features go first, since they hold more interactions.
#include "reduction/clue.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace faultline::reduction {

EntryOrder clue_order(const Suites& suites, const Embedding& embedding, const ClusterOptions& options,
                      std::uint64_t seed) {
  // The number of combinations grows with the number of selected features, so either gives the same order.
  std::vector<std::size_t> unselected;
  unselected.reserve(suites.products.size());
  for (const SuiteProduct& product : suites.products) {
    unselected.push_back(product.configuration.size() - product.configuration.bits().count());
  }
  EntryOrder order(suites.entries.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) {
    const TestEntry& entry = suites.entries[index];
    return std::tie(unselected[entry.product], suites.products[entry.product].name, entry.test);
  });

  // Clusters take their turns in the order of their best entries.
  const Labels labels = cluster(embedding.points, options, seed);
  std::vector<std::size_t> taken(labels.size());
  std::vector<std::size_t> turn(labels.size());
  std::vector<std::pair<std::size_t, std::size_t>> round_and_turn(order.size());
  for (std::size_t place = 0; place < order.size(); ++place) {
    const std::size_t label = labels[embedding.point_of_entry[order[place]]];
    if (taken[label] == 0) turn[label] = place;
    round_and_turn[order[place]] = {taken[label]++, turn[label]};
  }
  std::ranges::sort(order, {}, [&](std::size_t index) { return round_and_turn[index]; });
  return order;
}

}  // namespace faultline::reduction
