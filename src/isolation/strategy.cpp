#include "isolation/strategy.hpp"

#include <algorithm>
#include <iterator>
#include <limits>

#include "isolation/absent_tests.hpp"
#include "isolation/baselines/thesis_strategy.hpp"
#include "isolation/explained.hpp"
#include "isolation/planner.hpp"
#include "isolation/rounds.hpp"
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
  std::unique_ptr<Strategy> strategy = make_even_odds_strategy(model, reduced, options);
  if (!options.test_needs.empty()) strategy = knowing_absent_tests(std::move(strategy), reduced, options);
  return options.explained.empty() ? std::move(strategy)
                                   : around_explained_faults(std::move(strategy), model, reduced, options);
}

Conclusion ask_until_done(Strategy& strategy, std::vector<Observation>& observations, const SearchLimits& limits,
                          const Answer& answer) {
  for (std::size_t left = limits.most_tests.value_or(std::numeric_limits<std::size_t>::max()); left > 0;) {
    const std::vector<Request> requests = strategy.plan(observations, std::min(limits.jobs, left));
    if (requests.empty()) break;
    std::vector<Observation> answers = answer(requests);
    if (answers.empty()) break;
    std::ranges::move(answers, std::back_inserter(observations));
    left -= requests.size();
  }
  return strategy.conclude(observations);
}

}  // namespace faultline::isolation
