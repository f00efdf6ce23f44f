#pragma once

#include <set>

#include "build_systems/options/option_search.hpp"

// The preprocessor directives of C and C++ sources, in all branches.
namespace faultline::build_systems {

struct SourceDirective {
  std::string file;
  std::size_t line = 0;
  std::string word;  ///< such as "define"; every conditional that has a condition is an "if"
  std::string text;
  Strings conditions;  ///< under which it counts, as `#if` would have them; include guards are not among them

  /// The name in `#include <name>`; else empty.
  [[nodiscard]] std::string system_header() const;
};

struct DirectiveScan {
  std::vector<SourceDirective> directives;
  std::set<std::string> used_in_code;             ///< identifiers outside conditions
  std::set<std::string> in_comments;              ///< words of those that have a line to themselves
  std::set<std::string> file_names;               ///< of all in the folder
  std::multimap<std::string, std::string> files;  ///< those that were read, by their last names
};

/// Of the files with these names, and of the headers that they may include. With no names, of all but the tests' files.
DirectiveScan scan_directives(const std::filesystem::path& folder, const std::set<std::string>& names);

struct SystemHeaders {
  std::set<std::string> missing;
  process::Environment macros;  ///< of the compiler and of the headers
};

/// Asks the compiler about the headers that the sources include from outside the project.
SystemHeaders probe_headers(const OptionSearch& search, const DirectiveScan& scan);

}  // namespace faultline::build_systems
