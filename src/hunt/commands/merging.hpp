#pragma once

#include <span>

#include "project/project.hpp"
#include "store/state_folder.hpp"

namespace faultline::hunt {

struct Merge {
  std::size_t added = 0;  ///< runs
  std::size_t known = 0;  ///< runs that an earlier merge had brought
  /// The states whose hunts had other tools or variables. Their verdicts hold only on a machine like theirs.
  std::vector<std::string> from_other_machines;
};

/// Copies the runs of other hunts on the same sources into `state`, with their logs, so that the next hunt there
/// builds on them. Throws InputError, and copies nothing, if one of the folders holds no hunt on these sources.
Merge merge_states(const project::Project& project, const store::StateFolder& state,
                   std::span<const std::filesystem::path> others);

}  // namespace faultline::hunt
