#include "reduction/baselines.hpp"

#include <algorithm>
#include <numeric>

#include "model/random.hpp"

namespace faultline::reduction {

EntryOrder random_order(const Suites& suites, std::uint64_t seed) {
  EntryOrder order(suites.entries.size());
  std::iota(order.begin(), order.end(), 0);
  Random(seed).shuffle(order);
  return order;
}

EntryOrder similarity_order(const Suites& suites) {
  std::vector<EntryOrder> tests(suites.products.size());
  for (std::size_t entry = 0; entry < suites.entries.size(); ++entry)
    tests[suites.entries[entry].product].push_back(entry);
  std::vector<std::size_t> left;
  std::vector<std::size_t> sizes;
  for (std::size_t product = 0; product < tests.size(); ++product) {
    if (!tests[product].empty()) left.push_back(product);
    sizes.push_back(suites.products[product].configuration.bits().count());
  }

  EntryOrder order;
  std::vector<std::size_t> nearest(tests.size(), SIZE_MAX);
  while (!left.empty()) {
    const std::vector<std::size_t>& merit = order.empty() ? sizes : nearest;
    const std::size_t taken = *std::ranges::max_element(left, {}, [&](std::size_t product) { return merit[product]; });
    std::erase(left, taken);
    order.insert(order.end(), tests[taken].begin(), tests[taken].end());
    const Bits& selected = suites.products[taken].configuration.bits();
    for (const std::size_t other : left) {
      const std::size_t common = selected.count_common(suites.products[other].configuration.bits());
      nearest[other] = std::min(nearest[other], sizes[taken] + sizes[other] - 2 * common);
    }
  }
  return order;
}

}  // namespace faultline::reduction
