#pragma once

// What the build systems share in order to propose changes to their own files.

#include <functional>
#include <span>

#include "project/project.hpp"

namespace faultline::build_systems {

/// Lines that take the place of others. They end in "\n", whatever the file's lines do.
struct FileEdit {
  std::string file;      ///< relative to the project
  std::size_t line = 0;  ///< from 0
  std::size_t removed = 0;
  std::string text;
};

using FileEdits = std::vector<FileEdit>;

/// Interactions of which any one is enough.
using AnyOf = std::span<const Interaction>;

/// The branches in a language whose "and" and "or" stand between their operands. Empty if `literal` gives no text for
/// one of the literals.
std::string condition_text(AnyOf branches, const std::function<std::string(Literal)>& literal, std::string_view both,
                           std::string_view either);

/// Whether the build system itself is given the option, and not a compiler or a header.
bool is_own_option(const project::Project& project, Literal literal);

/// The indentation of the file's first indented line; else two spaces.
std::string indentation_of(std::string_view text);

/// The name, relative to the project, and the text of a file in the source folder. The text is empty if it is absent.
std::pair<std::string, std::string> read_build_file(const project::Project& project, const std::filesystem::path& file);

/// The number of lines up to the end of the one in which the part ends. `part` is a view into `text`.
std::size_t lines_through(std::string_view text, std::string_view part);

}  // namespace faultline::build_systems
