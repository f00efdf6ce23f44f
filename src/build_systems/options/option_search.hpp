#pragma once

#include <functional>

#include "build_systems/options/draft.hpp"

namespace faultline::build_systems {

/// Where and how `init` asks a build system for a project's options.
struct OptionSearch {
  std::filesystem::path source;   ///< absolute; never written
  std::filesystem::path scratch;  ///< an empty folder
  std::string project_name;
  Strings arguments;  ///< for the build system
  std::string composer;
  bool with_tests = true;
  Strings further_axes;  ///< the words of --vary
  std::stop_token stop;
  std::function<void(const std::string&)> progress;

  /// The same search in a copy below `folder`, since a project may write among its sources while it is configured.
  [[nodiscard]] OptionSearch in_copy(const std::filesystem::path& folder) const;
  /// Runs a program in `scratch`.
  [[nodiscard]] process::Reply run(Strings command, process::Environment variables = {}) const;
  /// Gives the reply's step all that the program printed, and the diagnostics of a failure.
  void explain(process::Reply& reply) const;
  /// Its standard output. Throws InputError, with `fix`, if it fails.
  [[nodiscard]] std::string output_of(const std::string& purpose, Strings command, const std::string& fix) const;
};

}  // namespace faultline::build_systems
