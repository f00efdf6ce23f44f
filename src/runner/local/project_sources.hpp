#pragma once

#include <atomic>
#include <mutex>

#include "build_systems/build_context.hpp"
#include "project/source_copy.hpp"

namespace faultline::runner {

/// A configuration's commands in one tree, with the copy of the project that they see.
struct PlacedBuild {
  std::unique_ptr<const project::Project> project;  ///< null if they see the user's own
  build_systems::BuildContext context;
  bool sees_original = false;  ///< FAULTLINE_SOURCE names the user's own folder
};

/// Keeps the user's files and the builds from disturbing each other. Threads may share it.
///
/// Before the first build the project is copied once, and build systems read that snapshot or copies of it. So an edit
/// during the hunt changes no verdict, and what a configure step writes among its sources stays in its own tree.
///
/// A command of the user's is promised the project's real path, so it gets that for as long as no file there changes.
/// After a change it gets a copy too. A changed file that the commands then also write in their copies was written by
/// them and not by the user, and is put back at the end.
class ProjectSources {
 public:
  /// Notes the state of the project's files. `workplace` holds the snapshot and all trees.
  ProjectSources(const project::Project& project, std::filesystem::path state, std::filesystem::path workplace);

  /// Takes the snapshot, once. Returns false if the project has changed since construction.
  bool prepare();

  /// Without touching the tree. With `own_copy`, no other build and not the user sees the sources that it does.
  [[nodiscard]] PlacedBuild place(const std::filesystem::path& tree, const Configuration& configuration,
                                  const std::filesystem::path& configuration_file, const std::stop_token& stop,
                                  bool own_copy = false);
  /// Gives the tree its sources, before a build.
  void supply(const std::filesystem::path& tree, const PlacedBuild& build, bool is_new) const;

  /// Whether the user's files differ from the snapshot. From then on, commands get copies.
  bool has_changed();
  /// Of a command's own copy; empty for any other build.
  [[nodiscard]] project::FileStamps stamps_in(const PlacedBuild& build) const;
  void note_writes(const std::set<std::filesystem::path>& files);
  /// Puts back what the commands wrote, and returns the files that the user has changed.
  Strings undo_writes();

  /// The files whose changes are noticed, relative to the project.
  [[nodiscard]] const std::set<std::filesystem::path>& files() const { return files_; }

  /// Beside a tree, for its copy of the sources.
  static std::filesystem::path copy_beside(const std::filesystem::path& tree) { return tree.string() + ".sources"; }

 private:
  [[nodiscard]] project::FileStamps current_stamps() const;
  [[nodiscard]] std::filesystem::path snapshot() const { return workplace_ / "project.sources"; }
  /// Remembers for later hunts that the commands write to the project.
  [[nodiscard]] std::filesystem::path writer_mark() const { return state_ / "commands-write-to-sources"; }

  const project::Project& project_;
  std::filesystem::path state_;
  std::filesystem::path workplace_;
  bool has_commands_;
  std::atomic<bool> commands_get_copies_;
  project::FileStamps stamps_;
  std::set<std::filesystem::path> files_;
  std::mutex mutex_;
  std::set<std::filesystem::path> written_;
};

}  // namespace faultline::runner
