// Tells a project's files from those outside it, and names them in a way that does not depend on the build tree.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace faultline::trace {

/// Where a build's files lie. The build folder may be inside the source folder, or hold a copy of it.
class Folders {
 public:
  Folders(const std::filesystem::path& source, const std::filesystem::path& build);

  [[nodiscard]] bool contain(std::string_view file) const { return root_of(file) != nullptr; }
  /// Relative to the innermost of the two folders that holds the file; else unchanged.
  [[nodiscard]] std::string relative(std::string_view file) const;
  /// In the build folder, and no copy of the source folder's file of that name. Where the two folders are one, that
  /// cannot be told, and every file counts.
  [[nodiscard]] bool is_generated(const std::string& file) const;
  /// The text with "<source>" and "<build>" for the folders' paths.
  [[nodiscard]] std::string without_paths(std::string text) const;

 private:
  struct Root {
    std::string path;
    bool is_build = false;
  };

  [[nodiscard]] const Root* root_of(std::string_view file) const;

  std::vector<Root> roots_;  ///< in all their spellings, the longest first
  std::string source_;
  bool in_source_ = false;
};

/// A folder's absolute path as given, and with its links resolved if that differs.
std::vector<std::string> spellings_of(const std::filesystem::path& folder);

bool lies_in(std::string_view file, std::string_view folder);

/// The bytes of a file that a trace names, which may be gone by now.
std::optional<std::string> content_of(const std::string& file);

bool file_exists(const std::string& file);

/// What follows the last slash.
std::string_view base_name(std::string_view file);

}  // namespace faultline::trace
