#include "runner/budget.hpp"

#include <algorithm>
#include <limits>

#include "support/pause.hpp"
#include "support/stopped.hpp"

namespace faultline::runner {

Budget::Budget(const RunOptions& options)
    : options_(options), on_interrupt_(options.stop, [this] { end(StopCause::interrupt); }) {
  if (!options.budget || options.budget->unit != reduction::Budget::Unit::seconds) return;
  constexpr double longest_wait = 1e9;  // more would overflow the clock
  const std::chrono::duration<double> time(std::min(options.budget->amount, longest_wait));
  timer_ = std::jthread([this, time](const std::stop_token& hunt_is_over) {
    pause_for(time, hunt_is_over);
    if (!hunt_is_over.stop_requested()) end(StopCause::budget);
  });
}

std::optional<StopCause> Budget::cause() const {
  const std::scoped_lock lock(mutex_);
  return cause_;
}

std::size_t Budget::tests_run() const {
  const std::scoped_lock lock(mutex_);
  return tests_run_;
}

std::size_t Budget::tests_left() const {
  constexpr std::size_t unlimited = std::numeric_limits<std::uint32_t>::max();
  const std::scoped_lock lock(mutex_);
  const reduction::Budget budget = options_.budget.value_or(reduction::Budget());
  const bool is_share = budget.unit == reduction::Budget::Unit::percent;
  if (is_share && (whole_ == 0 || budget.amount >= 100)) return unlimited;
  const std::size_t allowed = budget.tests_of(is_share ? whole_ : unlimited);
  return allowed - std::min(allowed, tests_run_);
}

void Budget::set_whole(std::size_t tests) {
  const std::scoped_lock lock(mutex_);
  whole_ = tests;
}

void Budget::require(std::size_t tests) {
  const std::scoped_lock lock(mutex_);
  if (!cause_ && tests_left() < tests) cause_ = StopCause::budget;
  if (cause_) throw Stopped();
}

void Budget::spend_test() {
  const std::scoped_lock lock(mutex_);
  require(1);
  ++tests_run_;
}

void Budget::count_tests(std::size_t tests) {
  const std::scoped_lock lock(mutex_);
  tests_run_ += tests;
}

void Budget::note_failure() {
  if (options_.fail_fast) end(StopCause::failure);
}

void Budget::end(StopCause cause) {
  {
    const std::scoped_lock lock(mutex_);
    cause_ = cause_.value_or(cause);
  }
  stop_.request_stop();
}

}  // namespace faultline::runner
