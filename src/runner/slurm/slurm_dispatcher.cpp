#include "runner/slurm/slurm_dispatcher.hpp"

#include <fmt/format.h>

#include <fstream>

#include "model/notation.hpp"
#include "project/hash.hpp"
#include "project/variables.hpp"
#include "runner/slurm/job_messages.hpp"
#include "support/text_file.hpp"

namespace faultline::runner {
namespace {

process::SlurmSettings queue_settings(const project::Project& project, const RunOptions& options) {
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

SlurmDispatcher::SlurmDispatcher(const project::Project& project, const project::Fingerprint& fingerprint,
                                 const store::StateFolder& state, const RunOptions& options, Runner& runner)
    : project_(project),
      state_(state),
      key_{fingerprint.build, fingerprint.test},
      options_(options),
      runner_(runner),
      inputs_(fingerprint.inputs),
      queue_(queue_settings(project, options), state.jobs(), [&options](const std::string& news) {
        options.progress.stage({.kind = Stage::Kind::remark, .subjects = {news}});
      }) {
  // The hunt's own output is often kept in the project, and grows all the time.
  std::erase_if(inputs_, [](const auto& input) {
    return input.first.starts_with('[') || input.first.ends_with(".log") || input.first.ends_with(".out");
  });
  inputs_[project::project_file_name] = project::hash_of_file(project.folder / project::project_file_name);
}

void SlurmDispatcher::finish(std::span<store::Run> runs, const RunEnded& ended) {
  // Jobs share no lock, so a test that bears no other beside it is alone only if its job is.
  if (runs.size() > 1 && !runner_.precautions().sensitive_tests.empty()) {
    for (std::size_t at = 0; at < runs.size() && !options_.stop.stop_requested(); ++at)
      finish(runs.subspan(at, 1), ended);
    return;
  }
  process::Jobs jobs;
  for (const store::Run& run : runs) jobs.names.push_back(job_name("run", run));
  jobs.order = [&](std::size_t job) { return encode_order(order_for(runs[job])); };
  jobs.receive = [&](std::size_t job, const std::string& bytes) {
    JobReport report = decode_report(bytes);
    keep_files(runs[job], report.log);
    runner_.accept(runs[job], std::move(report.run), report.builds, report.tests);
    if (runs[job].build) ended(runs[job]);
  };
  queue_.run_jobs(jobs, options_.stop);
}

void SlurmDispatcher::measure(std::span<const CoverageRequest> requests, const Spectra& /*blank*/,
                              const Measured& ended) {
  process::Jobs jobs;
  for (const CoverageRequest& request : requests) {
    const std::string work = fmt::format("measure\n{}\n\n{}\n\n{}", fmt::join(project_.source.code, "\n"),
                                         fmt::join(project_.source.tests, "\n"), fmt::join(request.unlisted, "\n"));
    jobs.names.push_back(job_name(work, *request.run));
  }
  jobs.order = [&](std::size_t job) {
    JobOrder order = order_for(*requests[job].run);
    order.kind = JobOrder::Kind::measurement;
    order.unlisted = requests[job].unlisted;
    return encode_order(order);
  };
  jobs.receive = [&](std::size_t job, const std::string& bytes) {
    const JobReport report = decode_report(bytes);
    keep_files(*requests[job].run, report.log);
    ended(job, report.measurement);
  };
  queue_.run_jobs(jobs, options_.stop);
}

/// A run's number is not enough: a store that was deleted gives its numbers out again.
std::string SlurmDispatcher::job_name(std::string_view work, const store::Run& run) const {
  return fmt::format("{}\n\n{} {} {}\n{}\n\n{}", work, run.id, key_.build, key_.test,
                     fmt::join(selected_names(project_.model, run.configuration), "\n"),
                     run.wanted ? fmt::format("only\n{}", fmt::join(*run.wanted, "\n")) : "all");
}

JobOrder SlurmDispatcher::order_for(const store::Run& run) const {
  return {.kind = JobOrder::Kind::run,
          .project = project_.folder,
          .inputs = inputs_,
          .state = state_.path(),
          .selected = selected_names(project_.model, run.configuration),
          .run = run,
          .statistics = runner_.statistics(),
          .fail_fast = options_.fail_fast};
}

void SlurmDispatcher::keep_files(const store::Run& run, const std::string& log) const {
  std::filesystem::create_directories(state_.run(run.id));
  project::publish_configuration(project_.model, run.configuration, state_.configuration(run.id));
  std::ofstream(state_.log(run.id), std::ios::app) << log;
}

}  // namespace faultline::runner
