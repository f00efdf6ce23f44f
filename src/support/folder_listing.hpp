#pragma once

#include <filesystem>
#include <vector>

namespace faultline {

/// What a folder holds, by name, without hidden entries. Empty if there is no such folder.
std::vector<std::filesystem::path> list_folder(const std::filesystem::path& folder);

/// The same for the files at any depth.
std::vector<std::filesystem::path> list_files_below(const std::filesystem::path& folder);

}  // namespace faultline
