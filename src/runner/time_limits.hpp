#pragma once

#include <map>
#include <mutex>

#include "store/run.hpp"

namespace faultline::runner {

/// What runs have taken, in seconds.
struct Durations {
  struct OfTest {
    std::optional<double> slowest;  ///< of the runs that passed
    double longest_wait = 0;        ///< of those that timed out
    int time_outs = 0;
  };

  std::optional<double> slowest_build;
  std::map<std::string, OfTest> tests;
};

/// Time limits that follow from measured runs, unless the user fixed them. Threads may share it.
class TimeLimits {
 public:
  TimeLimits(std::optional<double> for_builds, std::optional<double> for_tests)
      : fixed_build_(for_builds), fixed_test_(for_tests) {}

  void note_build(const toolchain::Step& step);
  void note_test(const std::string& name, const toolchain::Step& step);
  [[nodiscard]] Durations durations() const;
  void set_durations(Durations durations);
  [[nodiscard]] bool has_passed(const std::string& name) const { return of_test(name).slowest.has_value(); }

  [[nodiscard]] double for_build() const;
  [[nodiscard]] double for_test(const std::string& name) const;
  /// For the run that decides whether a test hangs. An option may make a test a thousand times slower.
  [[nodiscard]] double generous_for_test(const std::string& name) const;
  /// The limit for a second attempt that tells a hang from a slow configuration; none once that is known.
  [[nodiscard]] std::optional<double> for_second_chance(const std::string& name) const;
  /// Whether the test was cut off far earlier than it would be now.
  [[nodiscard]] bool was_hasty(const store::TestResult& result) const;

 private:
  [[nodiscard]] Durations::OfTest of_test(const std::string& name) const;

  std::optional<double> fixed_build_;
  std::optional<double> fixed_test_;
  mutable std::mutex mutex_;
  Durations durations_;
};

}  // namespace faultline::runner
