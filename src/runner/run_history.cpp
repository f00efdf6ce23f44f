#include "runner/run_history.hpp"

#include <algorithm>

#include "runner/observation.hpp"

namespace faultline::runner {

bool RunHistory::has_built_any() const {
  return std::ranges::any_of(runs_, [](const store::Run& run) { return run.build->passed(); });
}

bool RunHistory::has_whole_run_of(const Configuration& configuration) const {
  return std::ranges::any_of(runs_, [&](const store::Run& run) {
    return run.configuration == configuration && (!run.wanted || !run.build->passed());
  });
}

void RunHistory::add(store::Run run) {
  const auto at = std::ranges::upper_bound(runs_, run.id, {}, &store::Run::id) - runs_.begin();
  observations_.insert(observations_.begin() + at, observe(run));
  runs_.insert(runs_.begin() + at, std::move(run));
}

std::vector<store::Run> RunHistory::take_out(const std::function<bool(const store::Run&)>& matches) {
  std::vector<store::Run> taken;
  for (std::ptrdiff_t at = std::ssize(runs_); at-- > 0;) {
    if (!matches(runs_[at])) continue;
    taken.push_back(std::move(runs_[at]));
    runs_.erase(runs_.begin() + at);
    observations_.erase(observations_.begin() + at);
  }
  std::ranges::reverse(taken);
  return taken;
}

}  // namespace faultline::runner
