#pragma once

#include <stop_token>

#include "isolation/rounds.hpp"
#include "process/slurm/slurm_settings.hpp"
#include "runner/progress.hpp"

// `faultline isolate`: isolation with one command of the user's as the judge.
namespace faultline::hunt {

struct BlackBoxTask {
  Sample failing;  ///< at least one
  Sample passing;
  std::vector<std::string> command;
  isolation::StrategyKind strategy = isolation::StrategyKind::even_odds;
  isolation::IsolationOptions options;
  isolation::SearchLimits limits;
  std::optional<double> timeout;                ///< by default derived from the runs so far
  std::optional<process::SlurmSettings> slurm;  ///< if the command is to run there
  std::stop_token stop;
  runner::Progress progress;
};

struct BlackBoxResult {
  isolation::Conclusion conclusion;
  std::size_t tested = 0;  ///< runs of the command, apart from the check of the failing configuration
  std::size_t unjudged = 0;
};

/// Runs the first failing configuration to learn its signature, and takes the user's word for the others until a
/// contradiction calls it into doubt. Throws InputError if that one does not fail.
BlackBoxResult isolate_with_command(const FeatureModel& model, const BlackBoxTask& task);

}  // namespace faultline::hunt
