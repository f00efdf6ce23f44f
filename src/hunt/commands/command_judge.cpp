#include "hunt/commands/command_judge.hpp"

#include <fmt/core.h>

#include <array>

#include "build_systems/build_system.hpp"
#include "project/variables.hpp"
#include "runner/observation.hpp"
#include "runner/slurm/job_messages.hpp"
#include "support/parallel.hpp"

namespace faultline::hunt {

namespace fs = std::filesystem;

// The command runs in the current folder, so that is the one which the nodes are sure to share.
CommandJudge::CommandJudge(const FeatureModel& model, const BlackBoxTask& task)
    : model_(model),
      task_(task),
      folder_(task.slurm ? TemporaryFolder(".faultline-isolate-", "work in a folder that you may write to")
                         : TemporaryFolder()) {
  if (!task.slurm) return;
  process::SlurmSettings settings = *task.slurm;
  settings.jobs = task.limits.jobs;
  queue_.emplace(std::move(settings), folder_.path() / "slurm", [&task](const std::string& news) {
    task.progress.stage({.kind = runner::Stage::Kind::remark, .subjects = {news}});
  });
}

void CommandJudge::run(const Sample& configurations, const Ended& ended) {
  if (!queue_) {
    return run_in_parallel(
        configurations.size(), task_.limits.jobs, task_.stop,
        [&](std::size_t item, std::size_t, const std::stop_token& stop) {
          hand_in(item, process::judge(process::run_process(process_for(configurations[item], item), stop)), ended);
        });
  }
  process::Jobs jobs;
  for (std::size_t item = 0; item < configurations.size(); ++item) jobs.names.push_back(std::to_string(item));
  jobs.order = [&](std::size_t item) {
    return runner::encode_order({.command = process_for(configurations[item], item)});
  };
  jobs.receive = [&](std::size_t item, const std::string& bytes) {
    hand_in(item, runner::decode_report(bytes).step, ended);
  };
  queue_->run_jobs(jobs, task_.stop);
}

process::Process CommandJudge::process_for(const Configuration& configuration, std::size_t item) {
  process::Process process{.arguments = task_.command,
                           .folder = queue_ ? fs::current_path() : "",
                           .environment = project::publish_configuration(
                               model_, configuration, folder_.path() / fmt::format("selected-{}.txt", item))};
  // The command may be a whole build, and a failing run may be far shorter than a passing one.
  constexpr double first_limit = 4 * 3600;
  const std::scoped_lock lock(mutex_);
  process.time_limit = task_.timeout.value_or(slowest_pass_ ? 60 + 10 * *slowest_pass_ : first_limit);
  return process;
}

void CommandJudge::hand_in(std::size_t item, toolchain::Step step, const Ended& ended) {
  build_systems::output_reader({fs::current_path()}).explain_build(step);
  step.output.clear();
  const std::scoped_lock lock(mutex_);
  if (step.passed()) slowest_pass_ = std::max(slowest_pass_.value_or(0), step.seconds);
  ended(item, std::move(step));
}

isolation::Observation CommandJudge::observe(const Configuration& configuration, const toolchain::Step& step) {
  isolation::Observation observation{configuration};
  if (step.verdict == toolchain::Verdict::unjudged)
    observation.symptoms.push_back({toolchain::ending_of(step), "", false, isolation::Symptom::Kind::not_judged});
  for (const toolchain::Diagnostic* failure : toolchain::failures_of(step))
    observation.symptoms.push_back(runner::symptom_of(*failure));
  task_.progress.run(++runs_, {step.passed() ? std::nullopt : std::optional(observation.symptoms.front())});
  return observation;
}

}  // namespace faultline::hunt
