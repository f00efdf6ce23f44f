#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "build_systems/build_system.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "formats/samples/configuration_file.hpp"
#include "hunt/commands/reproduce.hpp"
#include "report/json.hpp"
#include "report/outcome.hpp"
#include "runner/observation.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

struct RunArguments {
  std::string folder = ".";
  std::string state;
  std::string fault;
  std::string configuration;
};

store::Run chosen_run(const RunArguments& arguments, const project::Project& project, const store::StateFolder& state) {
  if (!arguments.fault.empty()) return hunt::recall_finding(project, state, arguments.fault);
  const Sample products = formats::read_products(arguments.configuration, project.model);
  if (products.size() != 1) {
    throw InputError({.file = arguments.configuration},
                     fmt::format("the file holds {} configurations", products.size()), "keep only the one to run");
  }
  return {.configuration = products.front()};
}

ExitStatus run_one(const RunArguments& arguments, const Context& context) {
  if (arguments.fault.empty() == arguments.configuration.empty()) {
    throw InputError("run needs either --fault or --config", "see 'faultline run --help'");
  }
  const project::Project project = build_systems::load_project(arguments.folder);
  const store::StateFolder state(project.folder, arguments.state);
  const hunt::OpenRunListener listener{
      .building =
          [](const std::filesystem::path& folder, const Strings& options) {
            fmt::print(stderr, "Building in {} with {}\n", folder.string(),
                       options.empty() ? "no option" : some_of(options, ", ", options.size()));
          },
      .testing = [](const std::string& test) { fmt::print(stderr, "Test {}\n", test); },
      .command_is_missing =
          [] { fmt::print(stderr, "A command was not found: install it, or correct its name in faultline.toml\n"); }};
  const store::Run run = hunt::run_in_the_open(project, state, chosen_run(arguments, project, state),
                                               context.stop_on_interrupt(), listener);

  const isolation::Observation observation = runner::observe(run);
  const std::filesystem::path folder = state.open_run() / "build";
  if (context.json) {
    print_json(report::run_json(project.model, run, folder));
  } else {
    fmt::print("{}\nthe build stays in {}\n", report::outcome_text(runner::outcome_of(run)), folder.string());
  }
  const auto is_fault = [](const isolation::Symptom& symptom) { return !runner::escapes_judgement(symptom); };
  if (std::ranges::any_of(observation.symptoms, is_fault)) return ExitStatus::fault;
  return std::ranges::any_of(observation.symptoms, &isolation::Symptom::judged) ? ExitStatus::undecided
                                                                                : ExitStatus::answered;
}

}  // namespace

Command run_command() {
  const auto arguments = std::make_shared<RunArguments>();
  return {.name = "run",
          .summary = "Build and test one configuration with its output in view, for debugging",
          .example = "faultline run --fault 1",
          .options = {{"DIR", &arguments->folder, "The folder with faultline.toml"},
                      {"--fault", &arguments->fault, "A fault of the last hunt, by its number or its id", "N"},
                      {"--config", &arguments->configuration, "A configuration of your own", "FILE"},
                      {"--state", &arguments->state, "The hunt's state folder (default: DIR/.faultline)", "DIR"}},
          .run = [arguments](const Context& context) { return run_one(*arguments, context); }};
}

}  // namespace faultline::cli
