#pragma once

#include <mutex>
#include <thread>

#include "runner/options.hpp"
#include "runner/shortfall.hpp"

namespace faultline::runner {

/// Ends a hunt early: on a stop request, when the budget is spent, or at the first failure. Threads may share it.
///
/// A time runs from construction, and ends the commands under way. A number of tests lets those finish.
class Budget {
 public:
  explicit Budget(const RunOptions& options);

  /// Asks commands to end.
  [[nodiscard]] std::stop_token stop() const { return stop_.get_token(); }
  /// Set once anything was refused or ended.
  [[nodiscard]] std::optional<StopCause> cause() const;
  [[nodiscard]] std::size_t tests_run() const;
  [[nodiscard]] std::size_t tests_left() const;

  /// The number of tests that a share refers to.
  void set_whole(std::size_t tests);
  /// Throws Stopped unless so many more tests may run.
  void require(std::size_t tests);
  /// Requires one, and counts it.
  void spend_test();
  /// Counts tests that were run elsewhere.
  void count_tests(std::size_t tests);
  void note_failure();

 private:
  void end(StopCause cause);

  RunOptions options_;
  mutable std::recursive_mutex mutex_;
  std::optional<StopCause> cause_;
  std::size_t tests_run_ = 0;
  std::size_t whole_ = 0;
  std::stop_source stop_;
  std::stop_callback<std::function<void()>> on_interrupt_;
  std::jthread timer_;
};

}  // namespace faultline::runner
