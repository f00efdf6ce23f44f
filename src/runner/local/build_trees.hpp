#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <span>

#include "project/project.hpp"
#include "store/run.hpp"

namespace faultline::runner {

/// The folders in which configurations are built. Threads may share it.
///
/// Where the build system can reuse a tree, each worker has one that it keeps. Otherwise each configuration has its
/// own, and the last few stay, also across an interruption, so that running more tests needs no second build.
/// So has a configuration whose tests take turns with those of others; its tree stays until it is given back.
class BuildTrees {
 public:
  struct Tree {
    std::filesystem::path folder;
    bool built = false;   ///< it holds a finished build of the configuration
    bool clean = true;    ///< that build started, or will start, from nothing
    bool shared = false;  ///< a worker's, for one configuration after another
    bool is_new = true;   ///< the folder is empty
  };

  BuildTrees(const project::Project& project, const std::filesystem::path& folder, const std::string& build_key);

  /// Takes the trees that earlier hunts left as given back, but for those of the unfinished runs.
  void adopt(std::span<const store::Run> unfinished);
  /// Without a worker, the tree is the configuration's own.
  Tree take(const store::Run& run, std::optional<std::size_t> worker);
  void mark_built(const Tree& tree, const Configuration& configuration) const;
  /// The run has tests left for later.
  void set_aside(const Tree& tree);
  /// Whether the trees that are set aside take more than `waiting_bytes`.
  [[nodiscard]] bool too_many_wait() const;
  /// The run is over. Old trees go once there are more than `cached_trees`.
  void give_back(const Tree& tree);
  /// Its build is worth nothing.
  void discard(const Tree& tree);
  void remove_all();

  /// Holds the trees. Whatever else is kept there has a dot in its name.
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  static constexpr std::size_t cached_trees = 8;
  static constexpr std::uintmax_t waiting_bytes = std::uintmax_t{8} << 30U;

 private:
  [[nodiscard]] std::filesystem::path own_tree(const Configuration& configuration) const;
  [[nodiscard]] std::string label(const Configuration& configuration, bool clean) const;

  const project::Project& project_;
  std::filesystem::path folder_;
  bool reusable_;
  bool remembers_checks_;
  mutable std::mutex mutex_;
  std::set<std::filesystem::path> in_use_;  ///< by a run, or being removed
  std::map<std::filesystem::path, std::uintmax_t> waiting_;
  std::deque<std::filesystem::path> cached_;
};

/// Removes a folder even if a build made parts of it read-only.
void remove_tree(const std::filesystem::path& folder);

/// Removes a build tree with its label, its trace and its copy of the sources.
void remove_build(const std::filesystem::path& tree);

}  // namespace faultline::runner
