#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/executor.hpp"
#include "cli/output.hpp"
#include "cli/run_progress.hpp"
#include "formats/models/model_file.hpp"
#include "formats/samples/configuration_file.hpp"
#include "logic/explanation.hpp"
#include "project/slurm_table.hpp"
#include "report/json.hpp"
#include "report/summary.hpp"

namespace faultline::cli {
namespace {

struct IsolateArguments {
  std::string model;
  std::vector<std::string> failing;
  std::vector<std::string> passing;
  std::string sample;
  std::string strategy = "even-odds";
  std::vector<std::string> preferred;
  ExecutorChoice executor;
  hunt::BlackBoxTask task;
};

/// "NAME" or "NAME=WEIGHT", where the name itself may hold an equals sign.
std::pair<FeatureId, double> read_preference(const FeatureModel& model, const std::string& text) {
  constexpr double usual_weight = 10;
  const std::size_t sign = text.rfind('=');
  if (model.find(text) || sign == std::string::npos) return {model.require(text), usual_weight};
  double weight = 0;
  const char* end = std::from_chars(text.data() + sign + 1, text.data() + text.size(), weight).ptr;
  if (end != text.data() + text.size() || !std::isfinite(weight) || weight < 1e-6 || weight > 1e6) {
    throw InputError(fmt::format("--prefer {} has no usable weight", text),
                     "write NAME=WEIGHT with a weight between 0.000001 and 1000000");
  }
  return {model.require(text.substr(0, sign)), weight};
}

void read_given(const FeatureModel& model, IsolateArguments& arguments) {
  hunt::BlackBoxTask& task = arguments.task;
  for (const std::string& file : arguments.failing)
    std::ranges::move(formats::read_products(file, model), std::back_inserter(task.failing));
  for (const std::string& file : arguments.passing)
    std::ranges::move(formats::read_products(file, model), std::back_inserter(task.passing));
  if (!arguments.sample.empty()) {
    formats::TestedSample sample = formats::read_tested_sample(arguments.sample, model);
    std::ranges::move(sample.failing, std::back_inserter(task.failing));
    std::ranges::move(sample.passing, std::back_inserter(task.passing));
  }
  if (task.failing.empty())
    throw InputError("there is no failing configuration to start from", "give one with --failing FILE");
}

ExitStatus run_isolate(IsolateArguments& arguments, const Context& context) {
  hunt::BlackBoxTask& task = arguments.task;
  if (task.timeout && *task.timeout <= 0) throw InputError("--timeout takes a number of seconds above 0");
  task.strategy = isolation::strategy_named(arguments.strategy);
  if (arguments.executor.is_slurm()) task.slurm = project::slurm_settings_in(".");
  task.limits.jobs = arguments.executor.jobs.value_or(task.slurm ? task.slurm->jobs : 1);
  const FeatureModel model = formats::read_model(arguments.model, print_warning);
  require_products(model);
  read_given(model, arguments);
  for (const std::string& text : arguments.preferred) task.options.preferences.insert(read_preference(model, text));
  task.options.seed = context.seed;
  task.stop = context.stop_on_interrupt();
  task.progress = print_runs({}, [](const runner::RunOutcome& outcome) -> std::string {
    if (!outcome.symptom) return "passed";
    return outcome.symptom->judged ? "failed: " + outcome.symptom->signature : "cannot be judged";
  });
  const hunt::BlackBoxResult result = hunt::isolate_with_command(model, task);

  if (result.conclusion.size_exceeded) {
    print_warning({task.options.size
                       ? fmt::format("no single interaction of size {} explains the verdicts", *task.options.size)
                       : "no single small interaction explains the verdicts",
                   task.strategy == isolation::StrategyKind::even_odds ? "the search went on without --size"
                                                                       : "leave out --size and --strategy"});
  }
  context.json ? print_json(report::isolation_json(model, result))
               : fmt::print("{}", report::isolation_summary(model, result));
  const std::vector<isolation::Fault>& faults = result.conclusion.faults;
  return !faults.empty() && std::ranges::all_of(faults, &isolation::Fault::confirmed) ? ExitStatus::answered
                                                                                      : ExitStatus::undecided;
}

}  // namespace

Command isolate_command() {
  const auto arguments = std::make_shared<IsolateArguments>();
  hunt::BlackBoxTask& task = arguments->task;
  return {
      .name = "isolate",
      .summary = "Find the exact options that make a command fail, from one failing configuration",
      .example = "faultline isolate features.uvl --failing broken.txt -- ./build-and-test.sh",
      .options =
          {{.names = "MODEL", .target = &arguments->model, .help = "The feature model", .required = true},
           {.names = "COMMAND",
            .target = &task.command,
            .help = "After --: judges the configuration in FAULTLINE_CONFIG; 0 passes, 125 cannot tell, the rest fail",
            .required = true},
           {"--failing", &arguments->failing, "Configurations that fail", "FILE"},
           {"--passing", &arguments->passing, "Configurations that pass", "FILE"},
           {"--sample", &arguments->sample, "A tested sample, with a column 'verdict'", "FILE"},
           {.names = "--size",
            .target = &task.options.size,
            .help = "There is one fault, of at most this many options",
            .value_name = "N",
            .least = 1},
           {"--strategy", &arguments->strategy, "even-odds, or the baselines random and split", "S"},
           {"--prefer", &arguments->preferred, "Suspect this feature first; NAME or NAME=WEIGHT", "NAME"},
           {.names = "--repeat",
            .target = &task.options.repeats,
            .help = "For a flaky command: verdicts that matter must win by this many runs",
            .value_name = "N",
            .least = 1},
           {"--max-tests", &task.limits.most_tests, "Stop after this many tests and report what is known", "N"},
           {"--timeout", &task.timeout, "A run that takes longer fails (default: from the passing runs)", "SECONDS"},
           {.names = "-j,--jobs",
            .target = &arguments->executor.jobs,
            .help = "Configurations to test at once (default: 1)",
            .value_name = "N",
            .least = 1},
           arguments->executor.option()},
      .run = [arguments](const Context& context) { return run_isolate(*arguments, context); }};
}

}  // namespace faultline::cli
