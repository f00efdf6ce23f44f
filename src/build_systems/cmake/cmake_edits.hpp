#pragma once

#include "build_systems/file_edits.hpp"

// See BuildSystem.
namespace faultline::build_systems {

std::string cmake_only_if(const project::Project& project, AnyOf branches, const std::string& lines);
std::vector<FileEdits> forbid_in_cmake(const project::Project& project, AnyOf branches, const std::string& message);

}  // namespace faultline::build_systems
