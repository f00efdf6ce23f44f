#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/configuration.hpp"
#include "model/feature_model.hpp"
#include "process/slurm/slurm_settings.hpp"
#include "project/accepted_faults.hpp"
#include "project/mapping.hpp"

namespace faultline::project {

struct BehaviorTests;

/// What faultline.toml may say about a build system.
struct SystemDescription {
  std::string name;
  std::vector<std::string> marks;  ///< files of which the source folder must have one
  std::vector<std::string> keys;   ///< of [build], besides those that all systems have
  bool has_tests = false;          ///< it can list and run a project's tests
};

struct BuildSettings {
  std::string system;  ///< empty with a command
  std::string command;
  std::filesystem::path source;  ///< the folder with the build system's top file
  std::vector<std::string> arguments;
  std::vector<std::string> targets;
  std::vector<std::string> headers;   ///< configuration headers, relative to `source`
  std::vector<std::string> undefine;  ///< their macros that are 1 when on, but undefined when off
  bool installs = true;
  std::string composer;
  std::vector<std::string> folders;
  std::vector<std::string> classpath;
  std::optional<double> timeout;
};

struct TestSettings {
  bool by_preset = false;
  std::string list;
  std::string run;
  std::vector<std::string> skip;  ///< patterns of names
  std::optional<double> timeout;
  std::shared_ptr<const BehaviorTests> behavior;  ///< null without [behavior]

  Interaction needs;  ///< the tests exist only in products with these literals

  [[nodiscard]] bool any() const { return by_preset || !run.empty() || behavior; }
  [[nodiscard]] bool any_in(const Configuration& product) const { return any() && product.contains(needs); }
};

/// Patterns relative to the project.
struct SourceSettings {
  std::vector<std::string> code;
  std::vector<std::string> tests;
};

/// What faultline.toml says, with the model that it names.
struct Project {
  std::filesystem::path folder;  ///< absolute
  FeatureModel model;
  std::optional<std::size_t> strength;
  BuildSettings build;
  TestSettings test;
  SourceSettings source;
  std::vector<std::string> ignore;  ///< patterns of files whose changes invalidate nothing
  std::map<FeatureId, double> preferences;
  std::vector<AcceptedFault> accepted;
  process::SlurmSettings slurm;
  Mappings mappings;
  std::vector<FeatureId> header_features;  ///< each has an empty mapping
  Interaction defaults;                    ///< of mapped features, where the settings or a header tell them
};

inline constexpr const char* project_file_name = "faultline.toml";

/// Reads `folder`/faultline.toml and its model. Throws InputError, also if the model is void.
Project read_project(const std::filesystem::path& folder, std::span<const SystemDescription> systems);

}  // namespace faultline::project
