#pragma once

#include <filesystem>
#include <stop_token>
#include <string>

#include "build_systems/build_context.hpp"
#include "coverage/coverage_tools.hpp"
#include "runner/time_limits.hpp"
#include "store/state_folder.hpp"

namespace faultline::evaluation {

/// A copy of a project in its state folder, where bugs can be seeded and products built. It locks the state folder,
/// and when it ends it removes all that it made but the composed sources, to which exported spectra refer.
class ProjectCopy {
 public:
  ProjectCopy(const project::Project& project, const store::StateFolder& state, std::stop_token token, Warn warning);
  ProjectCopy(const ProjectCopy&) = delete;
  ProjectCopy& operator=(const ProjectCopy&) = delete;
  ~ProjectCopy();

  [[nodiscard]] const project::Project& original() const { return *original_; }
  [[nodiscard]] const project::Project& copy() const { return copy_; }
  [[nodiscard]] const coverage::CoverageTools& tools() const { return tools_; }
  /// Relative to the project.
  [[nodiscard]] std::span<const std::filesystem::path> files() const { return files_; }

  /// A place to build the copy, in a folder of this name.
  [[nodiscard]] build_systems::BuildContext context(const std::string& name, const Configuration& configuration) const;
  [[nodiscard]] std::filesystem::path composed_sources(const std::string& name) const {
    return folder_ / "composed" / name;
  }

  std::stop_token stop;
  Warn warn;
  runner::TimeLimits limits;

 private:
  [[nodiscard]] std::filesystem::path builds() const { return folder_ / "builds"; }

  const project::Project* original_;
  Descriptor lock_;
  std::filesystem::path folder_;
  std::vector<std::filesystem::path> files_;
  project::Project copy_;
  coverage::CoverageTools tools_;
  std::unique_ptr<build_systems::Tracing> tracing_;
};

}  // namespace faultline::evaluation
