#pragma once

#include "project/project.hpp"

namespace faultline::hunt {

/// Which files the project's settings, build files and sources name, and the scripts that those name in turn. The
/// project is read at the first question. Paths are relative to it.
class NamedFiles {
 public:
  /// Keeps a reference to the project.
  NamedFiles(const project::Project& project, std::filesystem::path state)
      : project_(project), state_(std::move(state)) {}

  /// It is named, or its kind is as in `*.md`, and not just to be installed or packed.
  bool may_be_read(const std::filesystem::path& file);
  /// It is named at all, so that a build may miss it.
  bool is_listed(const std::filesystem::path& file);
  /// For a file elsewhere in the repository: the way to it is named, or it is a build file above the project.
  bool may_lead_to(const std::filesystem::path& file);

 private:
  void read();
  void add_script(const std::filesystem::path& file);

  const project::Project& project_;
  std::filesystem::path state_;
  bool is_read_ = false;
  std::string used_;
  std::string packed_;
};

}  // namespace faultline::hunt
