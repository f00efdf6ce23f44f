#pragma once

// Finds a project's build faults in its guards:
//
//   surveys ─► rules ─► read ─► doubts ─► replays ─► hypotheses ─► the project's own build ─► surveys at their ends
//
// Whenever a survey contradicts the rules, they are learned again and the line starts over, with the replays that
// still hold. docs/methods/scan.md describes the method.

#include <memory>
#include <stop_token>

#include "scanning/hypothesis.hpp"
#include "scanning/scan_result.hpp"

namespace faultline::scanning {

/// What a scan asks of the hunt around it. Each call may throw Stopped.
struct ScanHost {
  std::function<std::vector<RealBuild>()> builds;
  /// Runs the project's own build from clean.
  std::function<void(const Sample&)> build;
  /// For a product whose build stops before any compile, and some whose builds do not: the interactions that stop
  /// builds.
  std::function<std::vector<Interaction>(const Configuration&, const Sample&)> explain_stop;
  /// With the number of units.
  std::function<void(std::size_t)> on_reading;
  /// More faults may have been proven.
  std::function<void()> on_proof;
  std::stop_token stop;
  std::uint64_t seed = default_seed;
  /// The source files that have changed since an earlier version, as they were.
  std::optional<Texts> earlier;
  /// Nothing else has changed, so only what those files can affect counts, as far as the guards tell that.
  bool only_changes = false;
};

class Scanner {
 public:
  /// Keeps references to all but the host.
  Scanner(const FeatureModel& model, const Cnf& cnf, const ReducedModel& reduced, Workbench& workbench, ScanHost host);
  Scanner(const Scanner&) = delete;
  Scanner& operator=(const Scanner&) = delete;
  ~Scanner();

  /// `first` is a product whose build gets as far as a compiler. A later call only explains the errors of new builds.
  void run(const Configuration& first);
  /// Whether a later `run` has anything to do.
  [[nodiscard]] bool has_unexplained_errors();
  /// What is known so far, also after a stop.
  [[nodiscard]] ScanResult result();
  /// Empty unless the source was read and compared with an earlier version.
  [[nodiscard]] ChangeSample sample_changes(const SampleWishes& wishes);

 private:
  class Work;
  std::unique_ptr<Work> work_;
};

}  // namespace faultline::scanning
