#pragma once

#include "experiments/suspects.hpp"

namespace faultline::experiments {

/// Follows the option's macros and types through a few assignments and calls, by names alone. The names that they reach
/// are added to the differing ones. A fault in code that both products have is mostly a line that should heed such a
/// value as its neighbours do, so the lines near them become more suspect.
void follow_option(Suspects& suspects);

/// A crash comes from a value that its line uses, also through macros. So the lines that assign a member of that name
/// become more suspect, wherever they are.
void follow_crash(Suspects& suspects, const FileLine& crash);

}  // namespace faultline::experiments
