#pragma once

#include "build_systems/build_system.hpp"

// What Cargo prints on standard output.
namespace faultline::build_systems {

/// A target that was compiled, or found up to date.
struct CargoArtifact {
  std::filesystem::path manifest;
  std::filesystem::path source;
  Strings features;
  std::string test_program;  ///< empty unless it was compiled as tests
  bool has_doctests = false;
};

struct CargoMessages {
  std::vector<toolchain::Diagnostic> errors;
  std::string other_errors;  ///< those without a place, which pass on what another tool printed, such as the linker
  std::vector<CargoArtifact> artifacts;
};

/// Of `--message-format=json`. Other lines are passed over, since a procedural macro may print anything among them.
CargoMessages parse_cargo_messages(std::string_view text);

/// The entries "NAME=VALUE" that follow the program's name. A zero byte stands before the name, and after it and each
/// entry.
process::Environment printed_environment(std::string_view text, const std::string& program);

}  // namespace faultline::build_systems
