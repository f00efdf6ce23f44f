#include "reduction/order.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "model/random.hpp"
#include "reduction/clue.hpp"
#include "reduction/search_order.hpp"
#include "support/wording.hpp"

namespace faultline::reduction {
namespace {

EntryOrder order_by_method(const Suites& suites, const OrderOptions& options) {
  switch (options.method) {
    case OrderMethod::clue:
      return clue_order(suites, embed_entries(suites, options.seed), options.clustering, options.seed);
    case OrderMethod::random:
      return random_order(suites, options.seed);
    case OrderMethod::similarity:
      return similarity_order(suites);
    default:
      return search_order(suites, options.seed);
  }
}

}  // namespace

OrderMethod order_method(std::string_view name) {
  static const std::array<std::string, 4> names{"default", "clue", "random", "similarity"};
  return static_cast<OrderMethod>(choose("method", name, names));
}

std::vector<ScheduledTest> order_tests(const Suites& suites, const OrderOptions& options) {
  const std::vector<std::size_t> kind = first_identical(suites);
  std::vector<bool> seen(kind.size());
  std::vector<ScheduledTest> order;
  order.reserve(kind.size());
  for (const std::size_t entry : order_by_method(suites, options)) {
    order.push_back({entry, seen[kind[entry]]});
    seen[kind[entry]] = true;
  }
  return order;
}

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
