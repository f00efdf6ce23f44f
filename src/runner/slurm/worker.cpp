#include "runner/slurm/worker.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "build_systems/build_system.hpp"
#include "project/hash.hpp"
#include "project/project_files.hpp"
#include "runner/coverage/instrumenting.hpp"
#include "runner/local/local_executor.hpp"
#include "runner/slurm/job_messages.hpp"
#include "support/pause.hpp"
#include "support/text_file.hpp"

namespace faultline::runner {
namespace {

namespace fs = std::filesystem;

fs::path scratch_folder(const std::string& setting, const process::JobFolder& folder) {
  if (!setting.starts_with('$')) return setting.empty() ? folder.path : fs::path(setting);
  const std::size_t end = std::min(setting.find('/'), setting.size());
  const char* value = std::getenv(setting.substr(1, end - 1).c_str());
  if (value == nullptr)
    throw InputError(fmt::format("{} is not set on this node", setting.substr(0, end)), "correct 'scratch' in [slurm]");
  return value + setting.substr(end);
}

void require_same_inputs(const JobOrder& order) {
  for (const auto& [file, hash] : order.inputs) {
    if (project::hash_of_file(fs::path(order.project) / file) != hash)
      throw UnfinishedError(fmt::format("{} has changed since the hunt began", file), "start it again");
  }
}

/// A runner of its own, with a store that nobody keeps, does just what the coordinator's would.
JobReport finish_ordered_run(const project::Project& project, Executor& executor, JobOrder order,
                             const std::stop_token& stop) {
  const RunOptions options{.stop = stop, .fail_fast = order.fail_fast};
  Budget budget(options);
  store::Store store(":memory:", project.model);

  store.plan({&order.run, 1}, {});
  Runner runner(project, executor, store, {}, budget, false);
  runner.take_over(std::move(order.statistics));
  runner.finish(order.run, 0, budget.stop());

  return {.run = std::move(order.run), .builds = runner.builds(), .tests = budget.tests_run()};
}

JobReport measure_ordered_run(const project::Project& project, Executor& executor, JobOrder order,
                              const std::stop_token& stop) {
  TimeLimits limits(project.build.timeout, project.test.timeout);
  limits.set_durations(std::move(order.statistics.durations));
  const Spectra blank = empty_spectra(project, project::project_files(project, order.state));
  return {.run = {.id = order.run.id},
          .measurement = executor.measure({&order.run, order.unlisted}, blank, limits, stop)};
}

JobReport work_for_hunt(JobOrder order, const process::JobFolder& folder, const std::stop_token& stop) {
  require_same_inputs(order);
  const project::Project project = build_systems::load_project(order.project);
  order.run.configuration = Configuration(project.model.size());
  for (const std::string& name : order.selected) order.run.configuration.set({project.model.require(name), true});
  const TemporaryFolder scratch(scratch_folder(project.slurm.scratch, folder) / "faultline-",
                                "give 'scratch' in [slurm] a folder that every node has");
  const store::StateFolder workplace(project.folder, scratch.path());
  LocalExecutor executor(project, store::StateFolder(project.folder, order.state), workplace, "job",
                         [](const Notice&) {});
  if (!executor.prepare()) require_same_inputs(order);
  const auto work = order.kind == JobOrder::Kind::run ? finish_ordered_run : measure_ordered_run;
  JobReport report = work(project, executor, std::move(order), stop);
  executor.remove_trees();
  if (fs::exists(workplace.log(report.run.id))) report.log = read_bytes(workplace.log(report.run.id));
  return report;
}

}  // namespace

void do_job(const process::JobFolder& folder, const std::stop_token& stop) {
  JobOrder order = decode_order(read_bytes(folder.order()));
  const JobReport report = order.kind == JobOrder::Kind::command
                               ? JobReport{.step = process::judge(process::run_process(order.command, stop))}
                               : work_for_hunt(std::move(order), folder, stop);
  // Slurm signals a job's processes one by one, so a command may have died of the signal that is about to reach us.
  pause_for(std::chrono::milliseconds(200), stop);
  if (stop.stop_requested()) throw Stopped();
  write_file(folder.report(), encode_report(report));
}

}  // namespace faultline::runner
