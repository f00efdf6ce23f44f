#pragma once

// Patches that change which options go together, and no code.

#include "mending/source_patches.hpp"

namespace faultline::mending {

// Each returns whether a candidate was taken.
/// An option that is on in the fault turns on one that is off.
bool offer_implications(const project::Project& project, const Target& target, const Offer& offer);
/// The build system refuses the fault's options, or else an #error does. `reading` is null if the guards were not read.
bool offer_rules(const project::Project& project, const Target& target, Reading* reading, const Offer& offer);

}  // namespace faultline::mending
