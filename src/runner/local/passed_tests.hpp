#pragma once

// A test that has passed need not run again where its program and all that it read are the same. The kernel says which
// files of the build tree a test opened. What it only looked for cannot be seen, so the tree must also have the same
// names in it.

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "support/descriptor.hpp"
#include "support/strings.hpp"

namespace faultline::runner {

/// One finished build, while its tests run.
class WatchedTree {
 public:
  /// `bookkeeping` are patterns of what only the build system takes notes in. `context` is all else that a test is
  /// given.
  WatchedTree(const std::vector<std::filesystem::path>& folders, const Strings& bookkeeping,
              const std::string& context);

  /// The files that were opened since the last call, each with its hash, and under the empty name the tree's own.
  /// Nothing if a file was written, since a later test may need that, or if the kernel could not keep up.
  std::optional<std::map<std::string, std::string>> take_inputs();
  [[nodiscard]] bool has(const std::map<std::string, std::string>& inputs);
  [[nodiscard]] std::filesystem::path path_of(const std::string& name) const;

 private:
  const std::string& hash_of(const std::string& name);

  std::vector<std::filesystem::path> folders_;
  Descriptor events_;
  std::map<int, std::string> watched_;         ///< each folder's name, which starts with its root's number
  std::map<std::string, std::string> hashes_;  ///< by name
  bool is_reliable_ = true;
};

/// What each test was given when it passed. Threads may share it.
class PassedTests {
 public:
  void add(const std::string& test, std::map<std::string, std::string> inputs);
  [[nodiscard]] bool has_passed_in(const std::string& test, WatchedTree& tree) const;

 private:
  mutable std::mutex mutex_;
  std::map<std::string, std::vector<std::map<std::string, std::string>>> inputs_;
};

}  // namespace faultline::runner
