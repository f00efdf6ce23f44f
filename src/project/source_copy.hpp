#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <span>

#include "project/project.hpp"

namespace faultline::project {

/// What `stat` says of each file, by its path relative to the project. Any write changes it, even one that is undone.
using FileStamps = std::map<std::filesystem::path, std::string>;

FileStamps stamps_of(const std::filesystem::path& folder, std::span<const std::filesystem::path> files);

/// The files that are in only one of the two, or differ.
std::set<std::filesystem::path> changed_files(const FileStamps& before, const FileStamps& now);

/// Copies the project's folders below `root`, and returns the project as it lies there. Links to their neighbours
/// stand around the copies, so that a path such as "../common/sizes.h" still leads to its file.
Project copy_project(const Project& project, const std::filesystem::path& root, const std::filesystem::path& state);

struct FileVersion {
  enum class Kind : std::uint8_t { plain, program, link };
  std::string content;  ///< of a link, its target
  Kind kind = Kind::plain;
  bool operator==(const FileVersion&) const = default;
};

/// By their paths relative to the project. A file without a version is absent.
using FileVersions = std::map<std::filesystem::path, std::optional<FileVersion>>;

/// Nothing unless it is a regular file or a link.
std::optional<FileVersion> version_of(const std::filesystem::path& file);

/// The same as `copy_project`, but with other versions of some files. Nothing is written through a link.
Project copy_project_with(const Project& project, const std::filesystem::path& root, const std::filesystem::path& state,
                          const FileVersions& files);

/// The project as `copy_project` would return it.
Project project_below(const Project& project, const std::filesystem::path& root);

/// Makes one such copy like another again, or for the first time. Files that are already the same keep their times, so
/// that a build tree stays warm.
void restore_copy(const std::filesystem::path& original_root, const std::filesystem::path& root);

/// For build systems that write beside their sources. Keeps the times of files, by which `make` would otherwise
/// regenerate them. Returns false, and does nothing, if `folder` already has a whole copy.
bool copy_sources(const std::filesystem::path& sources, const std::filesystem::path& folder);

/// Copies a file with its time, in place of whatever is there.
void copy_file_with_time(const std::filesystem::path& file, const std::filesystem::path& copy);

}  // namespace faultline::project
