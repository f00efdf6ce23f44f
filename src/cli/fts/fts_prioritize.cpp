#include <algorithm>
#include <memory>

#include "cli/fts/fts.hpp"
#include "cli/fts/fts_output.hpp"
#include "project/behavior_tests.hpp"

namespace faultline::cli {
namespace {

struct FtsPrioritizeArguments : FtsArguments {
  std::string tests;
  FtsPlanOutput output;
};

ExitStatus run_fts_prioritize(const FtsPrioritizeArguments& arguments, const Context& context) {
  const FtsInputs inputs(arguments);
  const Suite suite = project::read_valid_suite(inputs.behavior, arguments.tests);
  behavior::Horizon horizon = arguments.horizon;
  if (horizon.k == 0) {
    horizon.k = 1;
    for (const ActionTest& test : suite) horizon.k = std::max(horizon.k, test.actions.size());
  }
  const behavior::RiskCoverage risk = behavior::measure_risk(inputs.behavior, suite, horizon, context.seed);
  arguments.output.deliver(inputs, behavior::prioritize(inputs.behavior, suite, horizon), risk, horizon, context);
  return ExitStatus::answered;
}

}  // namespace

Command fts_prioritize_command() {
  const auto arguments = std::make_shared<FtsPrioritizeArguments>();
  std::vector<Option> own = arguments->output.options();
  own.insert(own.begin(),
             {"--tests", &arguments->tests, "A VIBeS test set, or one action sequence a line", "FILE", true});
  return {.name = "prioritize",
          .summary = "Order a suite by the risk that each test adds; -k defaults to its longest test",
          .example = "faultline fts prioritize coffee.fts --model features.uvl --tests tests.txt -o ordered.txt",
          .options = arguments->measuring_options(false, own),
          .run = [arguments](const Context& context) { return run_fts_prioritize(*arguments, context); }};
}

}  // namespace faultline::cli
