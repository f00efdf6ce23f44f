// The features of a project that are lines of its configuration headers.
#pragma once

#include "project/project.hpp"
#include "project/settings_table.hpp"

namespace faultline::project {

/// Finds the features that `[build] headers` hold, and their defaults. They reach the build in no other way. A feature
/// with a table of its own is never among them.
void read_header_options(const SettingsTable& build, Project& project);

/// Writes the configuration into the headers below `folder`, which is a copy of the source folder.
void write_headers(const Project& project, const Configuration& configuration, const std::filesystem::path& folder);

}  // namespace faultline::project
