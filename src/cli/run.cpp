#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "formats/samples/configuration_file.hpp"
#include "hunt/reproduce.hpp"
#include "hunt/symptoms.hpp"
#include "report/json.hpp"

namespace faultline::cli {
namespace {

struct RunArguments {
  std::string folder = ".";
  std::string state;
  std::optional<std::size_t> fault;
  std::string configuration;
};

Run chosen_run(const RunArguments& arguments, const Project& project, const StateFolder& state) {
  if (arguments.fault) return recall_finding(project, state, *arguments.fault);
  const Sample products = formats::read_products(arguments.configuration, project.model);
  if (products.size() != 1) {
    throw InputError({.file = arguments.configuration},
                     fmt::format("the file holds {} configurations", products.size()), "keep only the one to run");
  }
  return {.configuration = products.front()};
}

ExitStatus run_one(const RunArguments& arguments, const Context& context) {
  if (arguments.fault.has_value() == !arguments.configuration.empty()) {
    throw InputError("run needs either --fault or --config", "see 'faultline run --help'");
  }
  const Project project = load_project(arguments.folder);
  const StateFolder state(project.folder, arguments.state);
  const auto announce = [](const std::string& line) { fmt::print(stderr, "{}\n", line); };
  const Run run =
      run_in_the_open(project, state, chosen_run(arguments, project, state), context.stop_on_interrupt(), announce);

  const isolation::Observation observation = observe(run);
  const std::filesystem::path folder = state.open_run() / "build";
  if (context.json) {
    print_json(run_json(project.model, run, folder));
  } else {
    fmt::print("{}\nthe build stays in {}\n", outcome_of(run, observation), folder.string());
  }
  const auto symptom = std::ranges::find_if(observation.symptoms, &isolation::Symptom::judged);
  if (symptom == observation.symptoms.end()) return ExitStatus::answered;
  return escapes_judgement(*symptom) ? ExitStatus::undecided : ExitStatus::fault;
}

}  // namespace

Command run_command() {
  const auto arguments = std::make_shared<RunArguments>();
  return {.name = "run",
          .summary = "Build and test one configuration with its output in view, for debugging",
          .example = "faultline run --fault 1",
          .options = {{"DIR", &arguments->folder, "The folder with faultline.toml"},
                      {.names = "--fault",
                       .target = &arguments->fault,
                       .help = "A fault of the last hunt, by its number",
                       .value_name = "N",
                       .least = 1},
                      {"--config", &arguments->configuration, "A configuration of your own", "FILE"},
                      {"--state", &arguments->state, "The hunt's state folder (default: DIR/.faultline)", "DIR"}},
          .run = [arguments](const Context& context) { return run_one(*arguments, context); }};
}

}  // namespace faultline::cli
