#pragma once

#include <filesystem>
#include <stop_token>
#include <string>

#include "coverage/coverage_tools.hpp"
#include "execution/time_limits.hpp"
#include "project/site.hpp"
#include "store/state_folder.hpp"

namespace faultline {

/// A copy of a project in its state folder, where bugs can be seeded and products built. It locks the state folder,
/// and when it ends it removes all that it made but the composed sources, to which exported spectra refer.
class Workshop {
 public:
  Workshop(const Project& project, const StateFolder& state, std::stop_token token, Warn warning);
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;
  ~Workshop();

  [[nodiscard]] const Project& original() const { return *original_; }
  [[nodiscard]] const Project& copy() const { return copy_; }
  [[nodiscard]] const coverage::CoverageTools& tools() const { return tools_; }
  /// Relative to the project.
  [[nodiscard]] std::span<const std::filesystem::path> files() const { return files_; }

  /// A place to build the copy, in a folder of this name.
  [[nodiscard]] Site site(const std::string& name, const Configuration& configuration) const;
  [[nodiscard]] std::filesystem::path composed_sources(const std::string& name) const {
    return folder_ / "composed" / name;
  }

  std::stop_token stop;
  Warn warn;
  TimeLimits limits;

 private:
  [[nodiscard]] std::filesystem::path builds() const { return folder_ / "builds"; }

  const Project* original_;
  Descriptor lock_;
  std::filesystem::path folder_;
  std::vector<std::filesystem::path> files_;
  Project copy_;
  coverage::CoverageTools tools_;
};

}  // namespace faultline
