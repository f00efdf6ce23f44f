#pragma once

#include <atomic>
#include <shared_mutex>

#include "project/project.hpp"
#include "runner/budget.hpp"
#include "runner/executor.hpp"
#include "runner/shortcuts.hpp"
#include "store/store.hpp"

namespace faultline::runner {

/// What is known of the project's builds and tests from the runs so far.
struct TestStatistics {
  Durations durations;
  std::set<std::string> flaky;
  std::set<std::string> failed;
  std::set<std::string> failed_before;  ///< in earlier hunts
  Precautions precautions;
};

/// Takes a run through its steps: the build, the list of tests, and each test with its repeats. It stores each verdict
/// as it arrives. Threads may share it.
class Runner {
 public:
  /// Keeps references to all but the records. With `one_at_a_time`, no run has another beside it.
  Runner(const project::Project& project, Executor& executor, store::Store& store, const store::TrackRecords& records,
         Budget& budget, bool one_at_a_time);

  /// Learns durations and flaky tests from a run of an earlier call.
  void recall(const store::Run& run);
  [[nodiscard]] TestStatistics statistics() const;
  /// Goes on with what a runner on another machine has learnt.
  void take_over(TestStatistics statistics);
  /// Only while no run is under way.
  void take_precautions(Precautions precautions);
  /// Stores what a runner on another machine has made of the run, and counts the work that this took.
  void accept(store::Run& run, store::Run advanced, std::size_t builds, std::size_t tests);

  /// Does what is left of the run, with the tests that failed before first. Returns false if it was stopped.
  bool finish(store::Run& run, std::size_t worker, const std::stop_token& stop);
  /// Runs one test, or for `the_build` none, in a tree that waits for the others; but all of them if too many trees
  /// wait or their order matters. Returns false if it was stopped.
  bool take_step(store::Run& run, const std::string& test, const std::stop_token& stop);

  /// Whether the run has a failure that is no rejection, no time-out of a test that may just be slow, and none that
  /// faultline.toml accepts.
  [[nodiscard]] bool shows_fault(const store::Run& run) const;
  /// Whether a failure was judged before it was known that the test is slow, or flaky.
  [[nodiscard]] bool is_doubtful(const store::TestResult& result) const;

  [[nodiscard]] const TimeLimits& limits() const { return limits_; }
  [[nodiscard]] const Precautions& precautions() const { return precautions_; }
  [[nodiscard]] std::size_t builds() const { return builds_; }

  /// Told of the files outside the project that a build read, before its verdict is stored.
  std::function<void(const std::set<std::string>&)> on_outside_files;
  /// A test is not run where it has passed with the same program and inputs. No test may read the options by itself.
  bool spares_tests = false;

 private:
  bool advance(store::Run& run, std::optional<std::size_t> worker, std::optional<std::string> only,
               const std::stop_token& stop);
  void work_in(Workspace& workspace, store::Run& run, const std::optional<std::string>& only);
  void build(store::Run& run, Workspace& workspace);
  void keep_build(store::Run& run, toolchain::Step step, store::BuildFacts facts);
  /// Returns whether no test is left.
  bool test(store::Run& run, std::optional<std::string> only, Workspace& workspace);
  [[nodiscard]] bool has_failed(const std::string& test) const;
  [[nodiscard]] bool needs_order(const store::Run& run) const;
  [[nodiscard]] Strings tests_left(const store::Run& run) const;
  [[nodiscard]] bool is_new_failure(const store::Run& run, const store::TestResult& result) const;
  store::TestResult attempt(const store::Run& run, const std::string& name, Workspace& workspace);
  void add_result(store::Run& run, store::TestResult result);
  void learn(const store::TestResult& result);
  [[nodiscard]] std::size_t attempts_needed(const std::string& test) const;
  [[nodiscard]] std::size_t attempts_wanted(const std::string& test) const;

  const project::Project& project_;
  Executor& executor_;
  store::Store& store_;
  Budget& budget_;
  bool one_at_a_time_;
  TimeLimits limits_;
  Precautions precautions_;
  std::set<std::string> failed_before_;
  std::shared_mutex machine_;  ///< shared by all steps but those of a sensitive test
  mutable std::mutex mutex_;
  std::set<std::string> flaky_;
  std::set<std::string> failed_;
  std::atomic<std::size_t> builds_ = 0;
};

}  // namespace faultline::runner
