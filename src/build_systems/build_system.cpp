#include "build_systems/build_system.hpp"

#include <algorithm>

#include "build_system_list.inc"
#include "project/variables.hpp"

namespace faultline::build_systems {

std::span<const BuildSystem> known_systems() {
  static const std::vector<BuildSystem> all = [] {
    std::vector<BuildSystem> systems{FAULTLINE_BUILD_SYSTEMS};
    for (BuildSystem& system : systems) system.description.has_tests = system.list != nullptr;
    return systems;
  }();
  return all;
}

Strings system_names() {
  Strings names;
  for (const BuildSystem& system : known_systems()) names.push_back(system.description.name);
  return names;
}

const BuildSystem* system_of(const project::Project& project) {
  for (const BuildSystem& system : known_systems()) {
    if (system.description.name == project.build.system) return &system;
  }
  return nullptr;
}

project::Project load_project(const std::filesystem::path& folder) {
  std::vector<project::SystemDescription> descriptions;
  for (const BuildSystem& system : known_systems()) descriptions.push_back(system.description);
  return project::read_project(folder, descriptions);
}

toolchain::OutputReader output_reader(std::vector<std::filesystem::path> folders) {
  static const std::vector<toolchain::MessageReader> readers = [] {
    std::vector<toolchain::MessageReader> all;
    for (const BuildSystem& system : known_systems()) {
      if (system.read_message != nullptr) all.push_back(system.read_message);
    }
    return all;
  }();
  return {std::move(folders), readers};
}

bool reuses_build_trees(const project::Project& project) {
  const BuildSystem* system = system_of(project);
  return system != nullptr && system->reuses_trees && (project.build.headers.empty() || !system->builds_in_sources);
}

std::string tree_kind(const project::Project& project, const Configuration& product) {
  const BuildSystem* system = system_of(project);
  return system != nullptr && system->reuses_only_scripts ? "" : project::toolchain_key(project.mappings, product);
}

}  // namespace faultline::build_systems
