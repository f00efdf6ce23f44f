#include "hunt/cluster.hpp"

#include <fmt/format.h>

#include <fstream>

#include "hunt/job_messages.hpp"
#include "model/notation.hpp"
#include "project/variables.hpp"
#include "support/text_file.hpp"

namespace faultline {
namespace {

process::SlurmSettings queue_settings(const Project& project, const HuntOptions& options) {
  if (options.order || options.skip_repeats ||
      (options.budget && options.budget->unit != reduction::Budget::Unit::seconds)) {
    throw InputError("Slurm runs each configuration's tests in one job, so they cannot be ordered, skipped or counted",
                     "leave out --order and --skip-repeats, and give --budget a time such as 30m");
  }
  process::SlurmSettings settings = project.slurm;
  settings.jobs = options.jobs;
  return settings;
}

}  // namespace

Cluster::Cluster(const Project& project, const StateFolder& state, const RunKey& key, const HuntOptions& options,
                 Runner& runner)
    : project_(project),
      state_(state),
      key_(key),
      options_(options),
      runner_(runner),
      settings_(read_bytes(project.folder / project_file_name)),
      queue_(queue_settings(project, options), state.jobs(), options.progress.stage) {}

void Cluster::finish(std::span<Run> runs, const std::function<void(const Run&)>& ended) {
  process::Jobs jobs;
  for (const Run& run : runs) jobs.names.push_back(job_name("run", run));
  jobs.order = [&](std::size_t job) { return encode_order(order_for(runs[job])); };
  jobs.receive = [&](std::size_t job, const std::string& bytes) {
    JobReport report = decode_report(bytes);
    keep_files(runs[job], report.log);
    runner_.accept(runs[job], std::move(report.run), report.builds, report.tests);
    if (runs[job].build) ended(runs[job]);
  };
  queue_.work_off(jobs, options_.stop);
}

void Cluster::measure(std::span<const Witness> witnesses,
                      const std::function<void(std::size_t, const Measurement&)>& ended) {
  process::Jobs jobs;
  for (const Witness& witness : witnesses) {
    const std::string work = fmt::format("measure\n{}\n\n{}\n\n{}", fmt::join(project_.source.code, "\n"),
                                         fmt::join(project_.source.tests, "\n"), fmt::join(witness.borrowed, "\n"));
    jobs.names.push_back(job_name(work, *witness.run));
  }
  jobs.order = [&](std::size_t job) {
    JobOrder order = order_for(*witnesses[job].run);
    order.kind = JobOrder::Kind::measurement;
    order.borrowed = witnesses[job].borrowed;
    return encode_order(order);
  };
  jobs.receive = [&](std::size_t job, const std::string& bytes) {
    const JobReport report = decode_report(bytes);
    keep_files(*witnesses[job].run, report.log);
    ended(job, report.measurement);
  };
  queue_.work_off(jobs, options_.stop);
}

/// A run's number is not enough: a store that was deleted gives its numbers out again.
std::string Cluster::job_name(std::string_view work, const Run& run) const {
  return fmt::format("{}\n\n{} {} {}\n{}\n\n{}", work, run.id, key_.build, key_.test,
                     fmt::join(selected_names(project_.model, run.configuration), "\n"),
                     run.wanted ? fmt::format("only\n{}", fmt::join(*run.wanted, "\n")) : "all");
}

JobOrder Cluster::order_for(const Run& run) const {
  return {.kind = JobOrder::Kind::run,
          .project = project_.folder,
          .settings = settings_,
          .state = state_.path(),
          .selected = selected_names(project_.model, run.configuration),
          .run = run,
          .experience = runner_.experience(),
          .fail_fast = options_.fail_fast};
}

void Cluster::keep_files(const Run& run, const std::string& log) const {
  std::filesystem::create_directories(state_.run(run.id));
  publish_configuration(project_.model, run.configuration, state_.configuration(run.id));
  std::ofstream(state_.log(run.id), std::ios::app) << log;
}

}  // namespace faultline
