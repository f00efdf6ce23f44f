#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "project/project.hpp"

namespace faultline::project {

/// Hashes by the name of what was hashed.
using Inputs = std::map<std::string, std::string>;

/// What verdicts depend on. The model's constraints are not among it: a product that stays valid keeps its verdict.
struct Fingerprint {
  /// Each file, and under names in brackets the features and the build settings.
  Inputs inputs;
  Inputs machine;     ///< see `machine_inputs`
  std::string build;  ///< of both
  std::string test;   ///< of the test settings
  /// Of what tells how options reach the code: all but the documents and the text of C and C++ sources.
  std::string rules;
  /// Some file of the project reads the configuration from our variables, as a test's script may.
  bool files_read_configuration = false;
};

/// The files whose content verdicts depend on, relative to the project. That is all but those of `state`, of version
/// control and of build trees, the ignored ones, our own two, and those that this program's output is redirected to.
std::vector<std::filesystem::path> input_files(const Project& project, const std::filesystem::path& state);

Fingerprint take_fingerprint(const Project& project, const std::filesystem::path& state);

/// The names of the inputs that differ, sorted.
std::vector<std::string> changed_inputs(const Inputs& before, const Inputs& now);

}  // namespace faultline::project
