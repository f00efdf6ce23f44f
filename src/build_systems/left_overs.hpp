#pragma once

// A reused tree must give the verdict of a clean one. So all that the last build and its tests made is removed, apart
// from the files of which the build tool knows every input.

#include <functional>

#include "build_systems/build_context.hpp"

namespace faultline::build_systems {

/// Whether a file, or a folder with all in it, may stay for the next build. The path is relative to the tree.
using MayStay = std::function<bool(const std::string& path)>;

inline bool nothing_stays(const std::string& /*path*/) { return false; }

/// The other entries at any depth, each folder before what it holds. Links are not followed.
std::vector<std::filesystem::directory_entry> entries_besides(const std::filesystem::path& folder,
                                                              const MayStay& may_stay);

void remove_left_overs(const std::filesystem::path& folder, const MayStay& may_stay);

/// A build folder that holds a copy of the sources.
class SourceTree {
 public:
  SourceTree(const BuildContext& context, MayStay may_stay) : context_(context), may_stay_(std::move(may_stay)) {}

  /// Takes the folder back to its noted start. If there is none, or one of its files has changed, copies the sources
  /// anew and returns false.
  [[nodiscard]] bool return_to_start() const;
  void note_start() const;
  /// Has the next build start from clean if the folder is not as noted.
  void forget_start_if_changed() const;

 private:
  [[nodiscard]] std::filesystem::path note() const { return context_.folder / "faultline-start"; }
  /// For each path, what tells whether it was written.
  [[nodiscard]] process::Environment stamps() const;
  [[nodiscard]] process::Environment noted_stamps() const;

  const BuildContext& context_;
  MayStay may_stay_;
};

}  // namespace faultline::build_systems
