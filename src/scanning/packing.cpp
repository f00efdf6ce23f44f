#include "scanning/packing.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace faultline::scanning {

std::vector<Pack> pack_demands(ConditionSolver& solver, std::span<const Demand> demands, const Demand& always,
                               const Configuration& leaning) {
  std::vector<Pack> packs;
  std::vector<std::size_t> left(demands.size());
  std::iota(left.begin(), left.end(), 0);
  while (!left.empty()) {
    Pack pack;
    std::set<Condition> required(always.begin(), always.end());
    std::erase_if(left, [&](std::size_t at) {
      const Demand& demand = demands[at];
      const auto holds = [&](Condition condition) { return condition.holds_in(pack.product); };
      if (pack.demands.empty() || !std::ranges::all_of(demand, holds)) {
        Demand all = demand;
        all.insert(all.end(), required.begin(), required.end());
        std::optional<Configuration> product = solver.find(all, leaning);
        // What cannot even begin a pack is impossible.
        if (!product) return pack.demands.empty();
        pack.product = std::move(*product);
      }
      required.insert(demand.begin(), demand.end());
      pack.demands.push_back(at);
      return true;
    });
    if (!pack.demands.empty()) packs.push_back(std::move(pack));
  }
  return packs;
}

}  // namespace faultline::scanning
