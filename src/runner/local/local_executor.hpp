#pragma once

#include "coverage/coverage_tools.hpp"
#include "runner/executor.hpp"
#include "runner/local/build_trees.hpp"
#include "runner/local/passed_tests.hpp"
#include "runner/local/project_sources.hpp"
#include "store/state_folder.hpp"
#include "support/temporary_folder.hpp"

namespace faultline::runner {

/// Runs a project's commands on this machine, traces its builds, and writes each run's log.
class LocalExecutor final : public Executor {
 public:
  /// The hunt's `state` gets the sources that a build composed, and the `workplace` the trees and the logs. On a node
  /// of a cluster the two differ. With the tracing of another version of the project, it is spared that one's configure
  /// checks. Keeps a reference to the project.
  LocalExecutor(const project::Project& project, const store::StateFolder& state, const store::StateFolder& workplace,
                const std::string& build_key, Warn warn, std::shared_ptr<build_systems::Tracing> borrowed = {});
  LocalExecutor(const LocalExecutor&) = delete;
  LocalExecutor& operator=(const LocalExecutor&) = delete;
  ~LocalExecutor() override;

  bool prepare() override;
  std::unique_ptr<Workspace> open(const store::Run& run, std::optional<std::size_t> worker,
                                  const std::stop_token& stop) override;
  Measurement measure(const CoverageRequest& request, const Spectra& blank, const TimeLimits& limits,
                      const std::stop_token& stop) override;
  std::unique_ptr<experiments::Lab> open_lab(const Configuration& product, const TimeLimits& limits,
                                             const std::function<void()>& on_compile,
                                             const std::stop_token& stop) override;
  std::unique_ptr<scanning::Workbench> open_workbench(const WorkbenchOptions& options) override;
  [[nodiscard]] bool can_scan() const override;
  [[nodiscard]] bool can_check() const override;
  toolchain::Step check(const Configuration& product, std::size_t worker, double time_limit,
                        const std::stop_token& stop) override;
  [[nodiscard]] bool has_defaults() const override;
  Interaction find_defaults(const std::stop_token& stop) override;

  [[nodiscard]] bool reuses_trees() const override;
  [[nodiscard]] bool too_many_trees_wait() const override { return trees_.too_many_wait(); }
  void adopt_trees(std::span<const store::Run> unfinished) override { trees_.adopt(unfinished); }
  void remove_trees() override;

  /// Null before `prepare`. It serves until the trees are removed.
  [[nodiscard]] const std::shared_ptr<build_systems::Tracing>& tracing() const { return tracing_; }

 private:
  class LocalWorkspace;

  PlacedBuild place(const std::filesystem::path& tree, const store::Run& run, const std::stop_token& stop);
  /// The tools are made when the first product is measured.
  const coverage::CoverageTools& coverage_tools();
  void undo_writes();

  const project::Project& project_;
  store::StateFolder state_;
  store::StateFolder workplace_;
  Warn warn_;
  BuildTrees trees_;
  ProjectSources sources_;
  std::shared_ptr<build_systems::Tracing> borrowed_;
  std::shared_ptr<build_systems::Tracing> tracing_;  ///< from `prepare` until the trees are removed

  std::size_t labs_ = 0;
  PassedTests passed_;
  std::mutex mutex_;
  std::map<std::filesystem::path, trace::BuildTrace> traces_;  ///< of what each worker's tree holds
  std::optional<TemporaryFolder> plain_folder_;  ///< for a workplace whose path the coverage tools would misread
  std::optional<coverage::CoverageTools> coverage_tools_;
};

}  // namespace faultline::runner
