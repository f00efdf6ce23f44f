#pragma once

// What git knows of an earlier state of the project. Only its plumbing commands are run, which write nothing.

#include "project/source_copy.hpp"

namespace faultline::project {

/// A state of the project that differs from the present one in a few files.
struct Revision {
  std::string name;    ///< for people
  std::string commit;  ///< empty if it is none of git's
  FileVersions files;  ///< as they were
};

/// The last commit that both `name` and HEAD stem from, so that what was merged there since is not held against the
/// branch. The files include uncommitted and untracked ones, and those elsewhere in the repository. Throws InputError.
Revision read_revision(const Project& project, const std::filesystem::path& state, const std::string& name);

}  // namespace faultline::project
