#include "isolation/strategy.hpp"

#include "isolation/even_odds_strategy.hpp"
#include "isolation/thesis_strategy.hpp"
#include "support/wording.hpp"

namespace faultline::isolation {

StrategyKind strategy_named(std::string_view name) {
  const std::vector<std::string> names{"even-odds", "random", "split"};
  return static_cast<StrategyKind>(choose("strategy", name, names));
}

std::unique_ptr<Strategy> make_strategy(StrategyKind kind, const FeatureModel& model, const ReducedModel& reduced,
                                        const IsolationOptions& options) {
  if (kind == StrategyKind::random) return make_random_strategy(model, reduced, options);
  if (kind == StrategyKind::split) return make_split_strategy(model, reduced, options);
  return make_even_odds_strategy(model, reduced, options);
}

}  // namespace faultline::isolation
