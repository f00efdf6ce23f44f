#include "isolation/rounds.hpp"

#include <algorithm>
#include <iterator>
#include <limits>

namespace faultline::isolation {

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
