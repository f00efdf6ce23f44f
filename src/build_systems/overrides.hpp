#pragma once

// A build in which an option did not get its value says nothing about that option. So build systems end it before they
// compile, as if the project had rejected it, and the hunt isolates the constraint that the model lacks.

#include <functional>

#include "build_systems/build_context.hpp"

namespace faultline::build_systems {

/// `change` says what became of the option, as in "it is turned off".
toolchain::Diagnostic overridden_option(const std::string& feature, const std::string& change);

/// Whether a value means "on"; nothing if it means neither.
using ReadSwitch = std::function<std::optional<bool>(const std::string& value)>;

/// One for each option whose real value is not the one asked for. Options missing from `real` pass. So does a
/// valued one unless it has become another of its values, since projects often rewrite a value after they read it.
std::vector<toolchain::Diagnostic> overrides(const BuildContext& context, const process::Environment& real,
                                             const ReadSwitch& is_on);

/// The lines NAME=VALUE of a file; none if there is no such file.
process::Environment read_assignments(const std::filesystem::path& file);

}  // namespace faultline::build_systems
