#pragma once

#include "build_systems/file_edits.hpp"

// See BuildSystem.
namespace faultline::build_systems {

std::vector<FileEdits> forbid_in_cargo(const project::Project& project, AnyOf branches, const std::string& message);
FileEdits imply_in_cargo(const project::Project& project, FeatureId feature, FeatureId needed);

}  // namespace faultline::build_systems
