#include "evaluation/evaluate.hpp"

#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "build_systems/build_system.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/run_progress.hpp"
#include "evaluation/evaluation_report.hpp"
#include "formats/samples/configuration_file.hpp"
#include "formats/spectra/spectra_lines.hpp"
#include "support/parallel.hpp"

namespace faultline::cli {
namespace {

struct EvaluateArguments {
  std::string folder = ".";
  std::string sample;
  std::string state;
  std::string output;
  evaluation::EvaluationOptions options{.jobs = processor_count()};
};

evaluation::Evaluation evaluate_in_view(const project::Project& project, evaluation::EvaluationOptions options) {
  const runner::Progress progress = print_runs();
  options.progress = [&](const std::string& line) {
    progress.stage({.kind = runner::Stage::Kind::remark, .subjects = {line}});
  };
  options.advance = progress.advance;
  options.warn = progress.warn;
  return evaluation::evaluate(project, options);
}

ExitStatus run_evaluate(EvaluateArguments& arguments, const Context& context) {
  const project::Project project = build_systems::load_project(arguments.folder);
  evaluation::EvaluationOptions& options = arguments.options;
  if (!arguments.sample.empty()) options.sample = formats::read_products(arguments.sample, project.model);
  options.state = arguments.state;
  options.seed = context.seed;
  options.stop = context.stop_on_interrupt();
  std::string lines;
  if (!arguments.output.empty()) {
    // A path that cannot be written should be refused now, not after the work.
    if (!std::filesystem::exists(arguments.output)) formats::write_spectra_lines(arguments.output, "");
    options.keep = [&](const LabelledSpectra& version) {
      lines += formats::spectra_line(version.spectra, version.bugs);
    };
  }

  const evaluation::Evaluation result = evaluate_in_view(project, options);
  if (!arguments.output.empty() && (result.complete || !lines.empty()))
    formats::write_spectra_lines(arguments.output, lines);
  if (context.json) {
    print_json(evaluation::evaluation_json(project.model, result));
  } else {
    fmt::print(stderr, "\n");
    fmt::print("{}", evaluation::evaluation_summary(project.model, result));
  }
  return result.complete ? ExitStatus::answered : ExitStatus::undecided;
}

}  // namespace

Command evaluate_command() {
  const auto arguments = std::make_shared<EvaluateArguments>();
  evaluation::EvaluationOptions& options = arguments->options;
  return {
      .name = "evaluate",
      .summary = "Seed bugs in a copy of a project, and see what its sample and tests catch",
      .example = "faultline evaluate examples/bikeshare --bugs 10",
      .options = {{"DIR", &arguments->folder, "The folder with faultline.toml"},
                  {"-t,--strength", &options.strength, "Sample every combination of this many options", "N", false, 1},
                  {"--sample", &arguments->sample, "Use these configurations instead", "FILE"},
                  {"--bugs", &options.bugs, "How many bugs to seed", "N", false, 1},
                  {"--combined", &options.combined,
                   "Versions with two or three bugs (default: half as many as with one)", "N"},
                  {"--isolate", &options.isolated, "How many bugs to isolate by further builds", "N"},
                  {"--optional-code", &options.optional_code, "Seed only lines that some configurations lack"},
                  {"--executed-code", &options.executed_code, "Seed only lines that some test executes"},
                  {"-j,--jobs", &options.jobs, "Configurations to work on at once", "N", false, 1},
                  {"--state", &arguments->state, "Where to work (default: DIR/.faultline)", "DIR"},
                  {"-o,--output", &arguments->output, "Write the buggy versions' spectra as JSON Lines (.xz too)",
                   "FILE"}},
      .run = [arguments](const Context& context) { return run_evaluate(*arguments, context); }};
}

}  // namespace faultline::cli
