#pragma once

#include "execution/run.hpp"
#include "project/project.hpp"

namespace faultline {

struct Listing {
  Step step;
  std::vector<std::string> tests;
};

/// One configuration of a project in one folder: where its commands run. Each step throws Stopped on a stop request.
struct Site {
  /// Writes the configuration to `configuration_file`, and makes `build_folder`.
  Site(const Project& of, Configuration product, std::filesystem::path build_folder,
       const std::filesystem::path& configuration_file, std::stop_token token);

  const Project& project;
  Configuration configuration;
  std::filesystem::path folder;
  process::Environment environment;
  std::stop_token stop;
  bool echo = false;

  [[nodiscard]] Step build(std::optional<double> time_limit) const;
  /// A project with `run` but no `list` has the one test `whole_suite`.
  [[nodiscard]] Listing list_tests(std::optional<double> time_limit) const;
  [[nodiscard]] Step run_test(const std::string& name, std::optional<double> time_limit,
                              const process::Environment& extra = {}) const;

  /// Runs a command here, and judges it.
  [[nodiscard]] Step run(std::vector<std::string> arguments, std::optional<double> time_limit,
                         const process::Environment& extra = {}) const;
  /// A process that runs here.
  [[nodiscard]] process::Process process(std::vector<std::string> arguments, std::optional<double> time_limit,
                                         const process::Environment& extra = {}) const;
};

inline constexpr const char* whole_suite = "suite";

/// Whether a build may start from the tree of another configuration.
bool reuses_build_trees(const Project& project);

}  // namespace faultline
