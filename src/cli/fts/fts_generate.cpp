#include <fmt/core.h>

#include <memory>

#include "behavior/generation.hpp"
#include "cli/fts/fts.hpp"
#include "cli/fts/fts_output.hpp"
#include "support/error.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

struct FtsGenerateArguments : FtsArguments {
  behavior::SuiteGoal goal;
  std::optional<double> coverage;
  std::string criterion;
  FtsPlanOutput output;
};

behavior::SuiteGoal stated_suite_goal(const FtsGenerateArguments& arguments) {
  static const std::vector<std::string> criteria{"states", "transitions", "pairs", "paths"};
  behavior::SuiteGoal goal = arguments.goal;
  if (!arguments.criterion.empty()) {
    if (arguments.coverage) throw InputError("--coverage and --criterion are two goals", "choose one");
    goal.criterion = static_cast<behavior::Criterion>(choose("criterion", arguments.criterion, criteria));
  }
  if (!goal.steps && !goal.tests && !goal.criterion && !arguments.coverage) {
    throw InputError("the suite needs a budget or a goal", "give --steps, --max-tests, --coverage or --criterion");
  }
  return goal;
}

ExitStatus run_fts_generate(const FtsGenerateArguments& arguments, const Context& context) {
  behavior::SuiteGoal goal = stated_suite_goal(arguments);
  const behavior::RiskSum wanted = share_of_percent("--coverage", arguments.coverage.value_or(0));
  behavior::check_horizon(arguments.horizon, behavior::largest_generated_k);
  const FtsInputs inputs(arguments);
  behavior::RiskCoverage risk{.total = behavior::total_coverage(inputs.behavior, arguments.horizon, context.seed)};
  if (arguments.coverage) goal.weight = wanted * risk.total.high;
  const behavior::GeneratedSuite generated = behavior::generate_tests(inputs.behavior, arguments.horizon, goal);
  risk.absolute = generated.plan.weight();
  arguments.output.deliver(inputs, generated.plan, risk, arguments.horizon, context);
  if (generated.reaches_goal) return ExitStatus::answered;
  throw UnfinishedError(
      fmt::format("the suite falls short of the goal, within {}",
                  goal.steps || goal.tests ? "the budget"
                                           : fmt::format("the limit of {} steps", behavior::most_generated_steps)),
      "raise the budget, or lower -k or --discount");
}

}  // namespace

Command fts_generate_command() {
  const auto arguments = std::make_shared<FtsGenerateArguments>();
  std::vector<Option> own = arguments->output.options();
  own.insert(own.begin(),
             {{"--steps", &arguments->goal.steps, "The most actions in all tests together", "N", false, 1},
              {"--max-tests", &arguments->goal.tests, "The most tests", "N", false, 1},
              {"--coverage", &arguments->coverage, "Stop at this relative coverage", "PERCENT"},
              {"--criterion", &arguments->criterion, "Cover all states, transitions, pairs or paths instead", "NAME"}});
  return {.name = "generate",
          .summary = "Write the tests that cover the most risk, with products that can run them",
          .example = "faultline fts generate coffee.fts --model features.uvl -k 8 --steps 40 -o tests.txt",
          .options = arguments->measuring_options(true, own),
          .run = [arguments](const Context& context) { return run_fts_generate(*arguments, context); }};
}

}  // namespace faultline::cli
