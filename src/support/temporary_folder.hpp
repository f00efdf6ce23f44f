#pragma once

#include <filesystem>

namespace faultline {

/// A new folder that goes with this object.
class TemporaryFolder {
 public:
  /// In the system's folder for temporary files.
  TemporaryFolder();
  /// Its path is `prefix` and six letters. Throws UnfinishedError with `fix`.
  TemporaryFolder(const std::filesystem::path& prefix, const std::string& fix);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  /// Absolute.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace faultline
