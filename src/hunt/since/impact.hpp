#pragma once

// Sorts the changed files by what it takes to check them.

#include "project/revision.hpp"
#include "scanning/unit_reader.hpp"

namespace faultline::hunt {

struct Impact {
  scanning::Texts sources;  ///< of C and C++, as they were; their guards tell what they can affect
  /// Every guard is scanned after a change to one of these, but only the options that it touches are tested.
  Strings build_files;
  std::vector<FeatureId> options;
  Strings doubts;  ///< why anything may be affected; each is a clause such as "a.h was deleted"

  [[nodiscard]] bool is_empty() const { return sources.empty() && build_files.empty() && doubts.empty(); }
};

Impact impact_of(const project::Project& project, const std::filesystem::path& state,
                 const project::Revision& revision);

}  // namespace faultline::hunt
