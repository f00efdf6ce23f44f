#include "hunt/judge.hpp"

#include <fmt/core.h>

#include <array>

#include "execution/error_lines.hpp"
#include "execution/signature.hpp"
#include "hunt/job_messages.hpp"
#include "project/variables.hpp"
#include "support/parallel.hpp"

namespace faultline {

namespace fs = std::filesystem;

// The command runs in the current folder, so that is the one which the nodes are sure to share.
Judge::Judge(const FeatureModel& model, const BlackBoxTask& task)
    : model_(model),
      task_(task),
      folder_(task.slurm ? TemporaryFolder(".faultline-isolate-", "work in a folder that you may write to")
                         : TemporaryFolder()) {
  if (!task.slurm) return;
  process::SlurmSettings settings = *task.slurm;
  settings.jobs = task.limits.jobs;
  queue_.emplace(std::move(settings), folder_.path() / "slurm", task.progress.stage);
}

void Judge::run(const Sample& configurations, const Ended& ended) {
  if (!queue_) {
    return run_in_parallel(configurations.size(), task_.limits.jobs, task_.stop,
                           [&](std::size_t item, std::size_t, const std::stop_token& stop) {
                             hand_in(item, judge(process::run_process(process_for(configurations[item], item), stop)),
                                     ended);
                           });
  }
  process::Jobs jobs;
  for (std::size_t item = 0; item < configurations.size(); ++item) jobs.names.push_back(std::to_string(item));
  jobs.order = [&](std::size_t item) { return encode_order({.command = process_for(configurations[item], item)}); };
  jobs.receive = [&](std::size_t item, const std::string& bytes) { hand_in(item, decode_report(bytes).step, ended); };
  queue_->work_off(jobs, task_.stop);
}

process::Process Judge::process_for(const Configuration& configuration, std::size_t item) {
  process::Process process{.arguments = task_.command,
                           .folder = queue_ ? fs::current_path() : "",
                           .environment = publish_configuration(model_, configuration,
                                                                folder_.path() / fmt::format("selected-{}.txt", item))};
  // The command may be a whole build, and a failing run may be far shorter than a passing one.
  constexpr double first_limit = 4 * 3600;
  const std::scoped_lock lock(mutex_);
  process.time_limit = task_.timeout.value_or(slowest_pass_ ? 60 + 10 * *slowest_pass_ : first_limit);
  return process;
}

void Judge::hand_in(std::size_t item, Step step, const Ended& ended) {
  step.output = step.failed() ? error_lines(step.output, std::array{fs::current_path()}) : "";
  const std::scoped_lock lock(mutex_);
  if (step.passed()) slowest_pass_ = std::max(slowest_pass_.value_or(0), step.seconds);
  ended(item, std::move(step));
}

isolation::Observation Judge::observe(const Configuration& configuration, const Step& step) {
  isolation::Observation observation{configuration};
  if (step.verdict == Verdict::unjudged) observation.symptoms.push_back({.signature = step.ending, .judged = false});
  if (step.failed()) {
    for (std::string& signature : build_signatures(step)) observation.symptoms.push_back({std::move(signature)});
  }
  const std::string verdict = step.failed() ? "failed: " + observation.symptoms.front().signature : "cannot be judged";
  task_.progress.run(++runs_, step.passed() ? "passed" : verdict);
  return observation;
}

}  // namespace faultline
