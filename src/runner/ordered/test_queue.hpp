#pragma once

#include <chrono>
#include <list>

#include "runner/options.hpp"
#include "runner/ordered/forecast.hpp"

namespace faultline::runner {

/// Which step of which run is due. It orders the tests again as builds, listings and durations come in.
class TestQueue {
 public:
  struct Turn {
    std::size_t run = 0;
    std::string test;  ///< `the_build` to build and to list the tests
  };

  /// The catalogue must have read the runs' configurations. Keeps references to all but the runs.
  TestQueue(std::vector<store::Run> runs, TestCatalogue& catalogue, const store::TrackRecords& records,
            const RunOptions& options);

  /// The first among the next `horizon` turns whose run is idle, for tests in one tree may disturb each other.
  std::optional<Turn> take(std::size_t horizon);
  /// The turn is over, and this is its run now.
  void complete(const Turn& turn, const store::Run& run);

  [[nodiscard]] bool is_idle() const;
  [[nodiscard]] std::span<const store::Run> runs() const { return runs_; }

 private:
  using Clock = std::chrono::steady_clock;
  /// The same for identical entries.
  using Identity = std::pair<std::uint64_t, std::string>;

  struct RunState {
    std::set<std::string> due;      ///< listed and not yet run
    std::set<std::string> ordered;  ///< those that the last order expected
    bool busy = false;
  };

  [[nodiscard]] std::optional<std::size_t> run_to_judge_whole() const;
  [[nodiscard]] std::optional<std::size_t> run_to_finish_first() const;
  void reorder();
  [[nodiscard]] bool can_afford_to_reorder() const;
  void note_result(std::size_t run, const store::TestResult& result);
  std::optional<Identity> identity_of(std::size_t run, const std::string& test);
  bool is_needless(const Turn& turn);

  std::vector<store::Run> runs_;
  TestCatalogue& catalogue_;
  const store::TrackRecords& records_;
  const RunOptions& options_;
  std::vector<RunState> states_;
  std::list<Turn> turns_;
  std::set<std::size_t> just_built_;
  std::set<Identity> passed_;
  std::set<std::string> timed_;
  bool tests_are_missing_ = true;
  bool costs_have_changed_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::duration spent_ordering_{};
};

}  // namespace faultline::runner
