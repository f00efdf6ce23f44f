#pragma once

#include "hunt/findings/findings.hpp"
#include "hunt/options.hpp"
#include "runner/run_history.hpp"

namespace faultline::hunt {

struct OptionEffects {
  OptionReach reach;
  /// Builds that would settle the options still in doubt.
  std::vector<store::Run> experiments;
};

/// Finds the options that changed nothing that any step was given. If `files_read_configuration`, a script may act on
/// any option unseen, and none is listed.
OptionEffects judge_effects(const HuntSetup& setup, const runner::RunHistory& history,
                            const isolation::Conclusion& known, bool files_read_configuration);

}  // namespace faultline::hunt
