#include "hunt/worker.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "hunt/instrumenting.hpp"
#include "hunt/job_messages.hpp"
#include "project/project_files.hpp"
#include "support/pause.hpp"
#include "support/temporary_folder.hpp"
#include "support/text_file.hpp"

namespace faultline {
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

/// A runner of its own, with a store that nobody keeps, does just what the coordinator's would.
JobReport finish_ordered_run(const Project& project, const StateFolder& workplace, JobOrder order,
                             const std::stop_token& stop) {
  const HuntOptions options{.stop = stop, .fail_fast = order.fail_fast};
  Allowance allowance(options);
  Store store(":memory:", project.model);
  store.plan({&order.run, 1}, {});
  Runner runner(project, workplace, store, "job", {}, allowance);
  runner.take_over(std::move(order.experience));
  runner.finish(order.run, 0, allowance.stop());
  return {.run = std::move(order.run), .builds = runner.builds(), .tests = runner.tests_run()};
}

JobReport measure_ordered_run(const Project& project, const StateFolder& workplace, JobOrder order,
                              const std::stop_token& stop) {
  const StateFolder state(project.folder, order.state);
  TimeLimits limits(project.build.timeout, project.test.timeout);
  limits.set_durations(std::move(order.experience.durations));
  const Spectra blank = empty_spectra(project, project_files(project, state.path()));
  const Gauge gauge(project, state, workplace, limits, blank);
  return {.run = {.id = order.run.id}, .measurement = gauge.measure({&order.run, order.borrowed}, stop)};
}

JobReport work_for_hunt(JobOrder order, const process::JobFolder& folder, const std::stop_token& stop) {
  if (read_bytes(fs::path(order.project) / project_file_name) != order.settings)
    throw UnfinishedError(fmt::format("{} has changed since the hunt began", project_file_name), "start it again");
  const Project project = load_project(order.project);
  order.run.configuration = Configuration(project.model.size());
  for (const std::string& name : order.selected) order.run.configuration.set({project.model.require(name), true});

  const TemporaryFolder scratch(scratch_folder(project.slurm.scratch, folder) / "faultline-",
                                "give 'scratch' in [slurm] a folder that every node has");
  const StateFolder workplace(project.folder, scratch.path());
  const auto work = order.kind == JobOrder::Kind::run ? finish_ordered_run : measure_ordered_run;
  JobReport report = work(project, workplace, std::move(order), stop);
  remove_tree(workplace.builds());
  if (fs::exists(workplace.log(report.run.id))) report.log = read_bytes(workplace.log(report.run.id));
  return report;
}

}  // namespace

void do_job(const process::JobFolder& folder, const std::stop_token& stop) {
  JobOrder order = decode_order(read_bytes(folder.order()));
  const JobReport report = order.kind == JobOrder::Kind::command
                               ? JobReport{.step = judge(process::run_process(order.command, stop))}
                               : work_for_hunt(std::move(order), folder, stop);
  // Slurm signals a job's processes one by one, so a command may have died of the signal that is about to reach us.
  pause_for(std::chrono::milliseconds(200), stop);
  if (stop.stop_requested()) throw Stopped();
  write_file(folder.report(), encode_report(report));
}

}  // namespace faultline
