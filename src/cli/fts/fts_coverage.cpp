#include <fmt/format.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "cli/fts/fts.hpp"
#include "cli/fts/fts_output.hpp"
#include "cli/output.hpp"
#include "formats/fts/suite_file.hpp"
#include "project/behavior_tests.hpp"

namespace faultline::cli {
namespace {

struct FtsCoverageArguments : FtsArguments {
  std::string tests;
  std::optional<double> fail_under;
};

void print_coverage_json(const FtsInputs& inputs, const Suite& suite, const behavior::BehaviorCoverage& report,
                         const behavior::Horizon& horizon) {
  using Json = nlohmann::ordered_json;
  const auto parts = [](const behavior::PartCount& count) {
    return Json{{"covered", count.covered}, {"feasible", count.feasible}, {"all", count.all}};
  };
  Json result = risk_json(report.risk, horizon);
  result["states"] = parts(report.states);
  result["transitions"] = parts(report.transitions);
  result["pairs"] = parts(report.pairs);
  result["paths"] = {{"covered", report.covered_paths},
                     {"all", report.all_paths ? weight_json(*report.all_paths) : nullptr}};
  result["tests"] = result["untested"] = Json::array();
  for (std::size_t test = 0; test < suite.size(); ++test) {
    result["tests"].push_back({{"name", suite[test].name}, {"relevance", weight_json(report.relevances[test])}});
  }
  for (const behavior::UntestedSequence& sequence : report.untested) {
    std::vector<std::string> actions;
    actions.reserve(sequence.actions.size());
    for (const ActionId action : sequence.actions) actions.push_back(inputs.system[action]);
    result["untested"].push_back({{"actions", actions}, {"weight", weight_json(sequence.weight)}});
  }
  print_json(result);
}

void print_coverage_text(const FtsInputs& inputs, const behavior::BehaviorCoverage& report,
                         const behavior::Horizon& horizon, bool has_tests) {
  print_risk(report.risk, horizon, has_tests);
  const auto print_row = [&](std::string_view name, std::size_t covered, behavior::RiskSum all,
                             const std::string& note) {
    const std::string share = has_tests && all > 0 ? fmt::format(" ({})", percent_text(covered / all)) : "";
    fmt::print("  {:<18}{}{:.10g}{}{}\n", name, has_tests ? fmt::format("{} of ", covered) : "", all, share, note);
  };
  for (const auto& [name, count] :
       {std::pair{"states", report.states}, {"transitions", report.transitions}, {"transition pairs", report.pairs}}) {
    print_row(name, count.covered, count.all,
              count.feasible < count.all ? fmt::format("; no product reaches {}", count.all - count.feasible) : "");
  }
  if (report.all_paths) print_row("paths up to k", report.covered_paths, *report.all_paths, "");
  if (!report.untested.empty()) fmt::print("\nRiskiest {}:\n", has_tests ? "behaviour left untested" : "behaviour");
  for (const behavior::UntestedSequence& sequence : report.untested)
    fmt::print("{:>10.5g}  {}\n", sequence.weight, formats::actions_text(inputs.system, sequence.actions));
}

/// An estimate decides only if its whole interval is on one side.
ExitStatus judge_coverage(const behavior::RiskCoverage& risk, behavior::RiskSum wanted) {
  constexpr behavior::RiskSum rounding = 1e-12L;
  if (!risk.relative())
    throw UnfinishedError("--fail-under cannot be judged, since the total risk is 0",
                          "give the transitions risks above 0");
  if (*risk.relative_to(risk.total.high) >= wanted * (1 - rounding)) return ExitStatus::answered;
  if (risk.relative_to(risk.total.low).value_or(1) >= wanted) {
    throw UnfinishedError("--fail-under cannot be judged: it lies inside the estimate's confidence interval",
                          "lower -k for an exact total");
  }
  fmt::print(stderr, "faultline: the coverage of {} is under {}; 'faultline fts generate' writes tests that raise it\n",
             percent_text(*risk.relative()), percent_text(wanted));
  return ExitStatus::fault;
}

ExitStatus run_fts_coverage(const FtsCoverageArguments& arguments, const Context& context) {
  const behavior::RiskSum wanted = share_of_percent("--fail-under", arguments.fail_under.value_or(0));
  const bool has_tests = !arguments.tests.empty();
  const FtsInputs inputs(arguments);
  const Suite suite = has_tests ? project::read_valid_suite(inputs.behavior, arguments.tests) : Suite{};
  const behavior::BehaviorCoverage report =
      behavior::report_coverage(inputs.behavior, suite, arguments.horizon, context.seed);
  context.json ? print_coverage_json(inputs, suite, report, arguments.horizon)
               : print_coverage_text(inputs, report, arguments.horizon, has_tests);
  return arguments.fail_under ? judge_coverage(report.risk, wanted) : ExitStatus::answered;
}

}  // namespace

Command fts_coverage_command() {
  const auto arguments = std::make_shared<FtsCoverageArguments>();
  return {.name = "coverage",
          .summary = "Measure how much risk a suite covers; without one, give the total",
          .example = "faultline fts coverage coffee.fts --model features.uvl --tests tests.txt -k 5",
          .options = arguments->measuring_options(
              true, {{"--tests", &arguments->tests, "A VIBeS test set, or one action sequence a line", "FILE"},
                     {"--fail-under", &arguments->fail_under, "Exit with status 1 if the relative coverage is lower",
                      "PERCENT"}}),
          .run = [arguments](const Context& context) { return run_fts_coverage(*arguments, context); }};
}

}  // namespace faultline::cli
