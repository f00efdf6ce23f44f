#pragma once

#include "build_systems/file_edits.hpp"

// See BuildSystem.
namespace faultline::build_systems {

std::vector<FileEdits> forbid_in_kconfig(const project::Project& project, AnyOf branches, const std::string& message);

}  // namespace faultline::build_systems
