#pragma once

#include <span>

#include "project/project.hpp"

namespace faultline::project {

/// The project's own files, relative to it and sorted: without `state`, version control, build trees and what it
/// ignores.
std::vector<std::filesystem::path> project_files(const Project& project, const std::filesystem::path& state);

/// The same for a folder that is no project yet.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder);

/// That of version control, of a cache or of a build.
bool is_generated_folder(const std::filesystem::path& folder);

/// By their names alone; both must be absolute.
bool lies_in(const std::filesystem::path& path, const std::filesystem::path& folder);

// These go by the name alone.
bool is_c_or_cpp_unit(const std::filesystem::path& file);
/// A unit or a header.
bool is_c_or_cpp_source(const std::filesystem::path& file);
/// A Makefile, a CMakeLists.txt or the like.
bool is_build_file(const std::filesystem::path& file);
/// It is for people, for a CI service or for packagers, as far as the name tells. The path starts at the project.
bool is_document(const std::filesystem::path& file);

/// By the usual names of tests and their folders.
bool looks_like_test(const std::filesystem::path& file);

/// As in .gitignore: a pattern without a slash matches a name in any folder, `*` stays within a name, `**` spans
/// folders, and a pattern that matches a folder matches all in it.
bool matches_any(std::span<const std::string> patterns, const std::filesystem::path& file);

}  // namespace faultline::project
