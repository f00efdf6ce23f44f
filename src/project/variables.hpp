#pragma once

#include "model/option_names.hpp"
#include "process/process.hpp"
#include "project/mapping.hpp"
#include "project/project.hpp"

// How a configuration reaches the user's commands.
namespace faultline::project {

struct PlainSetting {
  std::string name;
  bool selected = false;
};

/// The features that reach a build under their own names: those that are neither abstract nor mapped.
std::vector<PlainSetting> plain_settings(const FeatureModel& model, const Configuration& configuration,
                                         const Mappings& mappings);

/// What the mapped features give, in the order of the model.
Effect effect_of(const Mappings& mappings, const Configuration& configuration);

/// Stands for the flags and variables that the mapped features give. Build systems remember their probes of the
/// compiler, so only products with the same one can share a tree.
std::string toolchain_key(const Mappings& mappings, const Configuration& configuration);

/// Whether the effect names the C or the C++ compiler.
bool chooses_compiler(const Effect& effect);

/// "-DNAME" for each plain setting that is selected, then the mapped flags.
std::vector<std::string> defines_of(const FeatureModel& model, const Configuration& configuration,
                                    const Mappings& mappings);

/// Writes the selected features to `file`, and returns FAULTLINE_CONFIG, FAULTLINE_DEFINES, FAULTLINE_CMAKE_ARGS and
/// the mapped variables.
process::Environment publish_configuration(const FeatureModel& model, const Configuration& configuration,
                                           const std::filesystem::path& file, const Mappings& mappings = {});

/// Whether a command of the user's may act on the options where no trace looks.
bool commands_read_options(const Project& project);

}  // namespace faultline::project
