#include "reduction/order.hpp"

#include <array>

#include "reduction/baselines.hpp"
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

}  // namespace faultline::reduction
