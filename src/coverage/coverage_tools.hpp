#pragma once

#include <filesystem>
#include <mutex>
#include <vector>

#include "coverage/jacoco_files.hpp"

namespace faultline::coverage {

/// The run-time support for coverage, unpacked from the binary. Keep one per state folder; threads may share it.
class CoverageTools {
 public:
  /// Writes into a folder of its own below `state_folder`, unless an earlier run has.
  explicit CoverageTools(const std::filesystem::path& state_folder);

  [[nodiscard]] std::filesystem::path preloaded_library() const { return folder_ / "libfaultline_endings.so"; }
  [[nodiscard]] std::filesystem::path java_agent() const { return folder_ / "jacocoagent.jar"; }
  [[nodiscard]] std::filesystem::path rustc_wrapper() const { return folder_ / "rustc-with-coverage"; }

  /// Starts one JVM, and leaves two small files in `scratch`. Throws UnfinishedError if Java does not work.
  [[nodiscard]] std::vector<jacoco::Class> analyze_classes(const std::vector<std::filesystem::path>& class_files,
                                                           const std::filesystem::path& scratch,
                                                           const Warn& warn) const;

 private:
  void compile_java_support() const;

  std::filesystem::path folder_;
  mutable std::mutex compiling_;
};

}  // namespace faultline::coverage
