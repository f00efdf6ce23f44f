#include "hunt/hunt.hpp"

#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "build_systems/build_system.hpp"
#include "cli/commands.hpp"
#include "cli/executor.hpp"
#include "cli/output.hpp"
#include "cli/pruning_options.hpp"
#include "cli/run_progress.hpp"
#include "cli/terminal.hpp"
#include "report/json.hpp"
#include "report/report_files.hpp"
#include "report/summary.hpp"
#include "report/verdict.hpp"
#include "support/parallel.hpp"
#include "support/shell_word.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

struct HuntArguments {
  std::string folder = ".";
  std::string state;
  std::optional<std::size_t> strength;
  std::string budget;
  std::string order;
  std::string shard;
  std::string since;

  ExecutorChoice executor;
  hunt::HuntOptions options;
};

/// Our name if the PATH leads to us, and else our path.
std::string this_program() {
  const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe");
  const std::string found = process::run_process({.arguments = process::shell_command("command -v faultline")}).output;
  std::error_code missing;
  return std::filesystem::equivalent(trim(found), self, missing) ? "faultline" : shell_word(self.string());
}

/// The progress is off the terminal again when this ends.
hunt::HuntResult hunt_in_view(const project::Project& project, hunt::HuntOptions options) {
  const bool timed = options.budget && options.budget->unit == reduction::Budget::Unit::seconds;
  options.progress = print_runs(timed ? std::optional(options.budget->amount) : std::nullopt);
  return hunt::hunt(project, options);
}

ExitStatus run_hunt(HuntArguments& arguments, const Context& context) {
  const project::Project project = build_systems::load_project(arguments.folder);
  hunt::HuntOptions& options = arguments.options;
  options.strength = arguments.strength.value_or(project.strength.value_or(options.strength));
  options.on_slurm = arguments.executor.is_slurm();
  options.jobs = arguments.executor.jobs.value_or(options.on_slurm ? project.slurm.jobs : processor_count());
  options.state = arguments.state;
  if (!arguments.budget.empty()) options.budget = reduction::parse_budget(arguments.budget);
  if (!arguments.order.empty()) options.order = reduction::order_method(arguments.order);
  options.seed = context.seed;
  options.program = this_program();
  options.stop = context.stop_on_interrupt();
  if (!arguments.shard.empty()) options.shard = hunt::parse_shard(arguments.shard);
  const store::StateFolder state(project.folder, options.state);
  if (!arguments.since.empty() && options.shard)
    throw InputError("--since and --shard do not go together",
                     "the changes need only a few builds, so leave out --shard");
  if (!arguments.since.empty()) options.since = project::read_revision(project, state.path(), arguments.since);
  const hunt::HuntResult result = hunt_in_view(project, options);

  const std::vector<std::filesystem::path> reports = state.reports();
  if (context.json) {
    report::Record object = report::hunt_json(project.model, result);
    object["reports"] = std::vector<std::string>(reports.begin(), reports.end());
    print_json(object);
  } else {
    fmt::print(stderr, "\n");
    print_summary(report::hunt_summary(project.model, result));
  }
  const report::Record record = report::record_of(project, result, print_warning);
  report::save_record(state, record);
  report::write_reports(record, reports);
  if (!context.json) fmt::print("Report: {}\n", reports.front().string());

  const report::HuntVerdict verdict = report::verdict_of(result);
  if (verdict == report::HuntVerdict::failed) return ExitStatus::fault;
  return verdict == report::HuntVerdict::undecided ? ExitStatus::undecided : ExitStatus::answered;
}

Option since_option(HuntArguments& arguments) {
  return {"--since", &arguments.since,
          "Check only what has changed since this git revision, and fail only on new faults", "REV"};
}

}  // namespace

Command hunt_command() {
  const auto arguments = std::make_shared<HuntArguments>();
  hunt::HuntOptions& options = arguments->options;
  return {
      .name = "hunt",
      .summary = "Build and test a project's configurations, and find the options and lines that break it",
      .example = "faultline hunt examples/parcel --jobs 8",
      .options =
          {{"DIR", &arguments->folder, "The folder with faultline.toml"},
           {.names = "-t,--strength",
            .target = &arguments->strength,
            .help = "Test every combination of this many options (default: 2)",
            .value_name = "N",
            .least = 1},
           {.names = "-j,--jobs",
            .target = &arguments->executor.jobs,
            .help = "Configurations to build at once (default: one for each processor)",
            .value_name = "N",
            .least = 1},
           arguments->executor.option(),
           since_option(*arguments),
           {"--fail-fast", &options.fail_fast, "Stop at the first failure, and report it without isolating it"},
           {"--budget", &arguments->budget, "Stop after so many tests, a share such as 10%, or a time such as 5m", "B"},
           {"--order", &arguments->order, "Order tests across configurations: default, clue, random or similarity",
            "M"},
           {"--skip-repeats", &options.skip_repeats, "Leave out tests identical to one that passed on the same code"},
           {"--no-locate", &options.skips_locating, "Make no further builds to find the lines behind a failed test"},
           drop_false_passing_option(options.pruning),
           drop_coincidental_option(options.pruning),
           {"--shard", &arguments->shard, "Test only the I-th of N shares of the sample; see faultline merge", "I/N"},
           {"--state", &arguments->state, "Where to keep verdicts and logs (default: DIR/.faultline)", "DIR"},
           {"--fresh", &options.fresh, "Forget earlier verdicts"}},
      .run = [arguments](const Context& context) { return run_hunt(*arguments, context); }};
}

Command scan_command() {
  const auto arguments = std::make_shared<HuntArguments>();
  hunt::HuntOptions& options = arguments->options;
  options.builds_only = true;
  return {
      .name = "scan",
      .summary = "Find the options that break a project's build in the guards of its source, and prove each by a build",
      .example = "faultline scan examples/parcel",
      .options = {{"DIR", &arguments->folder, "The folder with faultline.toml"},
                  {.names = "-j,--jobs",
                   .target = &arguments->executor.jobs,
                   .help = "Builds or compiles to run at once (default: one for each processor)",
                   .value_name = "N",
                   .least = 1},
                  since_option(*arguments),
                  {"--fail-fast", &options.fail_fast, "Stop at the first build that fails"},
                  {"--budget", &arguments->budget, "Stop after a time such as 5m", "B"},
                  {"--state", &arguments->state, "Where to keep verdicts and logs (default: DIR/.faultline)", "DIR"},
                  {"--fresh", &options.fresh, "Forget earlier verdicts"}},
      .run = [arguments](const Context& context) { return run_hunt(*arguments, context); }};
}

}  // namespace faultline::cli
