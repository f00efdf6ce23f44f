#pragma once

#include "hunt/options.hpp"
#include "runner/local/local_executor.hpp"
#include "runner/scheduler.hpp"

namespace faultline::hunt {

/// Where a copy of the project with other versions of some files is kept, with a state of its own.
class VersionFolder {
 public:
  /// The copy goes by its own faultline.toml and model, unless they cannot be read there. `state` is the project's.
  VersionFolder(const project::Project& original, const std::filesystem::path& state,
                const project::FileVersions& files, const std::filesystem::path& folder);
  VersionFolder(const VersionFolder&) = delete;
  VersionFolder& operator=(const VersionFolder&) = delete;
  /// The copy goes, and its verdicts stay.
  ~VersionFolder();

  [[nodiscard]] const project::Project& project() const { return project_; }
  [[nodiscard]] const store::StateFolder& state() const { return state_; }

 private:
  std::filesystem::path root_;
  project::Project project_;
  store::StateFolder state_;
};

/// Builds and tests single configurations of such a copy.
class OtherVersion {
 public:
  /// Keeps references to the first two. `model` is that of the project itself.
  OtherVersion(const VersionFolder& folder, const FeatureModel& model, const HuntOptions& options);

  /// Its own product that has the interaction and is otherwise most like the project's; nothing if it has none.
  [[nodiscard]] std::optional<Configuration> counterpart(const Configuration& product,
                                                         const Interaction& interaction) const;
  /// For one of its own products, with these tests or else all. A stored run serves. Throws Stopped.
  store::Run run(const Configuration& product, const isolation::TestSelection& tests);

  [[nodiscard]] const runner::Scheduler& scheduler() const { return scheduler_; }
  [[nodiscard]] runner::Scheduler& scheduler() { return scheduler_; }
  [[nodiscard]] bool can_scan() const { return executor_.can_scan(); }
  /// Removes the build trees.
  void close() { scheduler_.close(); }

 private:
  const project::Project& project_;
  const FeatureModel& model_;
  Descriptor lock_;
  store::Store store_;
  project::Fingerprint fingerprint_;
  runner::LocalExecutor executor_;
  runner::Scheduler scheduler_;
};

}  // namespace faultline::hunt
