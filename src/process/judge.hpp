#pragma once

#include "process/process.hpp"
#include "support/stopped.hpp"
#include "toolchain/step.hpp"

namespace faultline::process {

/// Status 0 passes, 125 cannot be judged, and anything else fails. Secrets in the output are masked. Throws Stopped.
toolchain::Step judge(ProcessOutcome outcome);

/// A step whose standard output is data.
struct Reply {
  toolchain::Step step;
  std::string text;
};

/// Runs the process and judges it. Throws Stopped.
Reply ask(Process process, const std::stop_token& stop);

}  // namespace faultline::process
