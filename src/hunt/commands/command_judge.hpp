#pragma once

#include <mutex>

#include "hunt/commands/black_box.hpp"
#include "process/judge.hpp"
#include "process/slurm/job_queue.hpp"
#include "support/temporary_folder.hpp"
#include "toolchain/step.hpp"

namespace faultline::hunt {

/// Runs the command of `faultline isolate`, here or through Slurm.
class CommandJudge {
 public:
  using Ended = std::function<void(std::size_t item, toolchain::Step)>;

  /// Keeps references to both.
  CommandJudge(const FeatureModel& model, const BlackBoxTask& task);

  /// Tells `ended` of one configuration at a time, with only a failure's error lines. Returns early on a stop request.
  void run(const Sample& configurations, const Ended& ended);
  /// What the step tells isolation. Also tells the user.
  isolation::Observation observe(const Configuration& configuration, const toolchain::Step& step);

 private:
  [[nodiscard]] process::Process process_for(const Configuration& configuration, std::size_t item);
  void hand_in(std::size_t item, toolchain::Step step, const Ended& ended);

  const FeatureModel& model_;
  const BlackBoxTask& task_;
  TemporaryFolder folder_;
  std::optional<process::JobQueue> queue_;
  std::mutex mutex_;
  std::optional<double> slowest_pass_;
  std::size_t runs_ = 0;
};

}  // namespace faultline::hunt
