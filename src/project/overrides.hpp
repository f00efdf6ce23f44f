#pragma once

#include <functional>

#include "project/site.hpp"

// A build in which an option did not get its value says nothing about that option. So presets end it before they
// compile, as if the project had rejected it, and the hunt isolates the constraint that the model lacks.
namespace faultline {

/// Whether a value means "on"; nothing if it means neither.
using ReadSwitch = std::function<std::optional<bool>(const std::string& value)>;

/// A line for each option whose real value is not the one asked for. Options missing from `real` pass. So does a
/// valued one unless it has become another of its values, since projects often rewrite a value after they read it.
std::string overrides(const Site& site, const process::Environment& real, const ReadSwitch& is_on);

/// The lines NAME=VALUE of a file; none if there is no such file.
process::Environment read_assignments(const std::filesystem::path& file);

}  // namespace faultline
