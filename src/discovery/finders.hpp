#pragma once

#include <functional>

#include "discovery/draft.hpp"

// One function for each kind of project, in the file of its name.
namespace faultline {

struct OptionSearch {
  std::filesystem::path source;   ///< absolute; never written
  std::filesystem::path scratch;  ///< an empty folder
  std::string project_name;
  Strings arguments;  ///< for the build system
  std::string composer;
  bool with_tests = true;
  std::stop_token stop;
  std::function<void(const std::string&)> progress;

  /// Runs a program in `scratch`.
  [[nodiscard]] Reply run(Strings command, process::Environment variables = {}) const;
  /// Its standard output. Throws InputError, with `fix`, if it fails.
  [[nodiscard]] std::string output_of(const std::string& purpose, Strings command, const std::string& fix) const;
};

void find_cmake_options(const OptionSearch& search, Draft& draft);
void find_cargo_options(const OptionSearch& search, Draft& draft);
void find_autoconf_options(const OptionSearch& search, Draft& draft);
void find_kconfig_options(const OptionSearch& search, Draft& draft);
void find_macro_options(const OptionSearch& search, Draft& draft);
void find_featureide_options(const OptionSearch& search, Draft& draft);

}  // namespace faultline
