#pragma once

// `faultline mend`: drafts patches from a fault's cause, and keeps those that the project's own build bears out.
// docs/methods/mend.md describes the method.

#include "hunt/findings/patches.hpp"
#include "hunt/options.hpp"
#include "mending/target.hpp"
#include "store/state_folder.hpp"

namespace faultline::mending {

struct Mending {
  std::vector<hunt::KeptPatch> patches;  ///< at most one of each kind, that of the source first
  std::string obstacle;                  ///< why there is none
  std::size_t builds = 0;
};

/// The patches of an earlier call on the same sources serve. Throws Stopped.
Mending mend(const project::Project& project, const Target& target, hunt::HuntOptions options);

/// Throws InputError if one of these files differs from what the last hunt had.
void require_unchanged(const project::Project& project, const store::StateFolder& state, const Strings& files);

/// Writes the patch into the user's files, none of which may have changed since the hunt.
void apply_patch(const project::Project& project, const store::StateFolder& state, const hunt::KeptPatch& patch);

}  // namespace faultline::mending
