#pragma once

#include <optional>

#include "project/project.hpp"

namespace faultline::build_systems {

/// A line for the shell that builds the product without faultline, from the project's folder. Options at their
/// `defaults` are left out. Empty if that takes more than a line, as with a file of settings.
std::string own_command(const project::Project& project, const Configuration& product,
                        const std::optional<Configuration>& defaults);

}  // namespace faultline::build_systems
