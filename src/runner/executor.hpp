#pragma once

// The one seam between a hunt and the machine. All above it decides what to run and what the results mean, so with a
// fake executor a whole hunt is a unit test.

#include <memory>
#include <span>

#include "build_systems/build_context.hpp"
#include "experiments/lab.hpp"
#include "runner/coverage/coverage_request.hpp"
#include "runner/time_limits.hpp"
#include "scanning/workbench.hpp"
#include "store/run.hpp"

namespace faultline::runner {

/// The project's files changed while a step ran, so its verdict is worth nothing. The run can start over at once.
struct SourcesChanged {};

/// The build tree of one run. Each step throws Stopped on a stop request.
class Workspace {
 public:
  struct Build {
    toolchain::Step step;
    store::BuildFacts facts;
  };

  virtual ~Workspace() = default;

  /// It holds a finished build of the run's configuration.
  [[nodiscard]] virtual bool is_built() const = 0;
  /// That build started, or will start, from nothing.
  [[nodiscard]] virtual bool is_clean() const = 0;

  /// Throws SourcesChanged.
  virtual Build build(double time_limit) = 0;
  virtual build_systems::Listing list_tests(double time_limit) = 0;
  virtual toolchain::Step run_test(const std::string& name, double time_limit) = 0;
  /// Whether the test has passed in a build that gave it the same program and inputs as this one does. Only the runs
  /// that follow such a question are remembered.
  virtual bool has_passed_before(const std::string& /*name*/) { return false; }
  /// The last call, unless a step was stopped. With tests left, the tree waits for them. Throws SourcesChanged.
  virtual void release(bool tests_are_left) = 0;
};

struct WorkbenchOptions {
  std::size_t jobs = 1;
  double time_limit = 0;  ///< of a dry run or a compile
  std::stop_token stop;
  std::function<void()> on_dry_run;
  std::function<void(std::size_t)> on_replays;
  std::string rules_key;        ///< see project::Fingerprint
  bool reuses_surveys = false;  ///< those of the last scan with that key
};

/// Runs what the scheduler plans. Threads may share it.
class Executor {
 public:
  virtual ~Executor() = default;

  /// Called before the first build. Returns false if the sources are no longer those that the hunt began with.
  virtual bool prepare() { return true; }
  /// Without a worker, the tree is the configuration's own.
  virtual std::unique_ptr<Workspace> open(const store::Run& run, std::optional<std::size_t> worker,
                                          const std::stop_token& stop) = 0;
  /// Builds with coverage and runs the tests. `blank` are the project's spectra without products. Throws Stopped.
  virtual Measurement measure(const CoverageRequest& request, const Spectra& blank, const TimeLimits& limits,
                              const std::stop_token& stop) = 0;
  /// Builds the product for experiments. Null if it does not build, or cannot be changed here. It must end before the
  /// trees are removed. Throws Stopped.
  virtual std::unique_ptr<experiments::Lab> open_lab(const Configuration& /*product*/, const TimeLimits& /*limits*/,
                                                     const std::function<void()>& /*on_compile*/,
                                                     const std::stop_token& /*stop*/) {
    return nullptr;
  }
  /// For a scan. It must end before the trees are removed.
  virtual std::unique_ptr<scanning::Workbench> open_workbench(const WorkbenchOptions& /*options*/) { return nullptr; }
  /// Whether there can be one: not for a build system whose compiler the trace does not know.
  [[nodiscard]] virtual bool can_scan() const { return false; }

  /// Whether the build system can find a product's errors without making its programs.
  [[nodiscard]] virtual bool can_check() const { return false; }
  /// Each worker has a tree for that. Throws Stopped.
  virtual toolchain::Step check(const Configuration& /*product*/, std::size_t /*worker*/, double /*time_limit*/,
                                const std::stop_token& /*stop*/) {
    return {};
  }

  /// Whether the build system can tell the values that features have if the user gives none.
  [[nodiscard]] virtual bool has_defaults() const { return false; }
  /// Throws Stopped.
  virtual Interaction find_defaults(const std::stop_token& /*stop*/) { return {}; }

  /// Whether a build may start from the tree of another configuration.
  [[nodiscard]] virtual bool reuses_trees() const { return false; }
  /// Whether the trees that wait for tests take so much room that suites should run whole.
  [[nodiscard]] virtual bool too_many_trees_wait() const { return false; }
  /// Keeps the trees that earlier hunts left for these runs.
  virtual void adopt_trees(std::span<const store::Run> /*unfinished*/) {}
  virtual void remove_trees() {}
};

}  // namespace faultline::runner
