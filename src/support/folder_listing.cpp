#include "support/folder_listing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/error.hpp"

namespace faultline {

std::vector<std::filesystem::path> list_folder(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> entries;
  std::error_code error;
  if (!std::filesystem::is_directory(folder, error)) return entries;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder, error)) {
    if (!entry.path().filename().native().starts_with('.')) entries.push_back(entry.path());
  }
  if (error) throw InputError(fmt::format("cannot read '{}': {}", folder.string(), error.message()), "check the path");
  std::ranges::sort(entries, {}, &std::filesystem::path::native);
  return entries;
}

std::vector<std::filesystem::path> list_files_below(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  for (const std::filesystem::path& entry : list_folder(folder)) {
    std::error_code error;
    // Links to folders are not followed: they may lead in a circle.
    if (std::filesystem::is_directory(std::filesystem::symlink_status(entry, error))) {
      std::ranges::move(list_files_below(entry), std::back_inserter(files));
    } else if (std::filesystem::is_regular_file(entry, error)) {
      files.push_back(entry);
    }
  }
  return files;
}

}  // namespace faultline
