#include "runner/time_limits.hpp"

#include <algorithm>
#include <cmath>

namespace faultline::runner {
namespace {

constexpr double margin = 10;
constexpr double first_build = 4 * 3600;
constexpr double least_for_builds = 120;
constexpr double least_for_tests = 3;
// A test that has never ended may be slow or may hang here, so each time-out doubles the wait. That goes for those
// side by side too, or a cluster would take any slow test for one that hangs everywhere.
constexpr double first_wait = 10;
constexpr double last_wait = 1800;
constexpr double patience = 4;

}  // namespace

void TimeLimits::note_build(const toolchain::Step& step) {
  const std::scoped_lock lock(mutex_);
  if (step.passed()) durations_.slowest_build = std::max(durations_.slowest_build.value_or(0), step.seconds);
}

void TimeLimits::note_test(const std::string& name, const toolchain::Step& step) {
  const std::scoped_lock lock(mutex_);
  Durations::OfTest& history = durations_.tests[name];
  if (step.passed()) history.slowest = std::max(history.slowest.value_or(0), step.seconds);
  if (step.verdict != toolchain::Verdict::timed_out) return;
  history.longest_wait = std::max(history.longest_wait, step.seconds);
  ++history.time_outs;
}

Durations TimeLimits::durations() const {
  const std::scoped_lock lock(mutex_);
  return durations_;
}

void TimeLimits::set_durations(Durations durations) {
  const std::scoped_lock lock(mutex_);
  durations_ = std::move(durations);
}

Durations::OfTest TimeLimits::of_test(const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = durations_.tests.find(name);
  return found == durations_.tests.end() ? Durations::OfTest() : found->second;
}

double TimeLimits::for_build() const {
  const std::scoped_lock lock(mutex_);
  return fixed_build_.value_or(durations_.slowest_build ? least_for_builds + margin * *durations_.slowest_build
                                                        : first_build);
}

double TimeLimits::for_test(const std::string& name) const {
  const Durations::OfTest history = of_test(name);
  if (fixed_test_) return *fixed_test_;
  if (history.slowest) return least_for_tests + margin * *history.slowest;
  return std::min(std::max(2 * history.longest_wait, std::ldexp(first_wait, history.time_outs)), last_wait);
}

double TimeLimits::generous_for_test(const std::string& name) const {
  constexpr double least = 60;
  constexpr double worst_slowdown = 1500;
  const double generous = std::clamp(worst_slowdown * of_test(name).slowest.value_or(0), least, last_wait);
  return fixed_test_.value_or(std::max(generous, for_test(name)));
}

std::optional<double> TimeLimits::for_second_chance(const std::string& name) const {
  const Durations::OfTest history = of_test(name);
  const double longer = patience * for_test(name);
  if (fixed_test_ || !history.slowest || 2 * history.longest_wait > longer) return std::nullopt;
  return longer;
}

bool TimeLimits::was_hasty(const store::TestResult& result) const {
  if (result.step.verdict != toolchain::Verdict::timed_out) return false;
  const bool never_ended = !fixed_test_ && !of_test(result.name).slowest;
  return 2 * result.step.seconds < for_test(result.name) / (never_ended ? 2 * patience : 1);
}

}  // namespace faultline::runner
