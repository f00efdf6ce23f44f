#include "behavior/test_plan.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "behavior/tested_prefixes.hpp"

namespace faultline::behavior {
namespace {

/// What each test adds in the greedy order. That order gives each prefix to the heaviest test through it, so one pass
/// from the leaves finds all gains.
std::vector<RiskSum> greedy_gains(const TestedPrefixes& tested, std::size_t test_count) {
  const auto prefixes = tested.prefixes();
  std::vector<RiskSum> gains(test_count);
  std::vector<std::optional<std::size_t>> owners(prefixes.size());
  const auto offer = [&](std::size_t prefix, std::size_t test) {
    std::optional<std::size_t>& owner = owners[prefix];
    if (!owner || std::pair(gains[test], *owner) > std::pair(gains[*owner], test)) owner = test;
  };
  for (std::size_t test = 0; test < test_count; ++test) offer(tested.end_of(test), test);
  for (std::size_t prefix = prefixes.size(); prefix-- > 1;) {
    gains[*owners[prefix]] += prefixes[prefix].weight;
    offer(prefixes[prefix].parent, *owners[prefix]);
  }
  return gains;
}

/// First fit, the sets with the fewest products first: each joins the first group that it shares a product with.
/// Returns each set's group.
std::vector<std::size_t> group_by_common_products(const Behavior& behavior, const std::vector<ProductSet>& sets,
                                                  std::vector<ProductSet>& groups) {
  std::vector<std::size_t> order(sets.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return behavior.relevance().of(sets[index]); });
  std::vector<std::size_t> group_of(sets.size());
  for (const std::size_t index : order) {
    const auto group =
        std::ranges::find_if(groups, [&](const ProductSet& each) { return each.intersects(sets[index]); });
    group_of[index] = group - groups.begin();
    if (group == groups.end()) {
      groups.push_back(sets[index]);
    } else {
      *group &= sets[index];
    }
  }
  return group_of;
}

}  // namespace

Suite TestPlan::suite() const {
  Suite result;
  for (const PlannedTest& planned : tests) result.push_back(planned.test);
  return result;
}

RiskSum TestPlan::weight() const {
  RiskSum sum = 0;
  for (const PlannedTest& planned : tests) sum += planned.gain;
  return sum;
}

TestPlan prioritize(const Behavior& behavior, const Suite& suite, const Horizon& horizon) {
  const TestedPrefixes tested(behavior, suite, horizon);
  std::vector<ProductSet> runners;
  for (std::size_t test = 0; test < suite.size(); ++test) {
    // A product that is really made is the better one to test.
    const ProductSet able = products_at(tested.prefixes()[tested.end_of(test)].position);
    const ProductSet made = able & behavior.relevance().produced();
    runners.push_back(made.empty() ? able : made);
  }
  std::vector<ProductSet> groups;
  const std::vector<std::size_t> group_of = group_by_common_products(behavior, runners, groups);
  const std::vector<RiskSum> gains = greedy_gains(tested, suite.size());

  TestPlan plan;
  for (std::size_t test = 0; test < suite.size(); ++test)
    plan.tests.push_back({suite[test], gains[test], group_of[test]});
  std::ranges::stable_sort(plan.tests, {}, [](const PlannedTest& planned) { return -planned.gain; });
  std::map<std::size_t, std::size_t> product_of_group;
  for (PlannedTest& planned : plan.tests) {
    const auto [entry, added] = product_of_group.emplace(planned.product, plan.products.size());
    if (added) plan.products.push_back(behavior.relevance().typical(groups[planned.product]));
    planned.product = entry->second;
  }
  return plan;
}

}  // namespace faultline::behavior
