#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/covering_options.hpp"
#include "cli/output.hpp"
#include "formats/models/model_file.hpp"
#include "formats/samples/configuration_file.hpp"
#include "model/notation.hpp"
#include "sampling/sample_check.hpp"
#include "support/shell_word.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

struct CheckArguments {
  std::string model;
  std::string sample;
  CoveringOptions covering;
  std::size_t examples = 10;
};

void print_check_json(const FeatureModel& model, std::size_t rows, const sampling::SampleCheck& check) {
  using Json = nlohmann::ordered_json;
  Json result{{"size", rows},
              {"invalid", Json::array()},
              {"covered", check.coverage.covered},
              {"coverable", check.coverage.coverable},
              {"violations", Json::array()},
              {"missing", Json::array()}};
  for (const auto& [row, violation] : check.invalid) {
    result["invalid"].push_back(row);
    result["violations"].push_back({{"row", row}, {"rule", violation.rule}, {"line", violation.line}});
  }
  for (const Interaction& missing : check.coverage.missing) result["missing"].push_back(literal_names(model, missing));
  print_json(result);
}

void print_check_text(const CheckArguments& arguments, const FeatureModel& model, std::size_t rows,
                      const sampling::SampleCheck& check) {
  const sampling::InteractionCoverage& coverage = check.coverage;
  const auto print_rest = [](std::uint64_t all, std::uint64_t shown) {
    if (shown > 0 && all > shown) fmt::print("  and {} more; --examples N shows N\n", all - shown);
  };
  fmt::print("{}: {}, {}; {}\n", arguments.sample, counted(rows, "configuration"),
             check.invalid.empty() ? "all valid" : fmt::format("{} invalid", check.invalid.size()),
             coverage.complete() ? "complete" : "incomplete");
  const std::size_t shown = std::min(check.invalid.size(), arguments.examples);
  for (const auto& [row, violation] : std::span(check.invalid).first(shown)) {
    fmt::print("  row {} breaks {}\n", row, to_text(model, violation));
  }
  print_rest(check.invalid.size(), shown);
  fmt::print("  {} {}\n", check.invalid.empty() ? "covers" : "the valid rows cover",
             coverage_text(coverage, arguments.covering.strength));
  for (const Interaction& missing : coverage.missing) fmt::print("  missing: {}\n", to_text(model, missing));
  print_rest(coverage.coverable - coverage.covered, coverage.missing.size());
  if (check.invalid.empty() && !coverage.complete())
    fmt::print("'faultline sample --start-from {}' adds what is missing.\n", shell_word(arguments.sample));
}

ExitStatus run_check(const CheckArguments& arguments, const Context& context) {
  const sampling::Scope scope = sampling::scope_named(arguments.covering.cover);
  const FeatureModel whole = formats::read_model(arguments.model, print_warning);
  const FeatureModel model = arguments.covering.restrict(whole);
  const Sample sample = formats::read_configurations(arguments.sample, whole);
  const sampling::SampleCheck check =
      sampling::check_sample(model, sample, scope, arguments.covering.strength, arguments.examples);
  context.json ? print_check_json(model, sample.size(), check)
               : print_check_text(arguments, model, sample.size(), check);
  return check.passed() ? ExitStatus::answered : ExitStatus::fault;
}

}  // namespace

Command check_command() {
  const auto arguments = std::make_shared<CheckArguments>();
  std::vector<Option> options{
      {.names = "MODEL", .target = &arguments->model, .help = "The feature model", .required = true},
      {.names = "SAMPLE", .target = &arguments->sample, .help = "The configurations to check", .required = true}};
  arguments->covering.add_to(options);
  options.push_back(
      {"--examples", &arguments->examples, "How many invalid rows and missing interactions to show", "N"});
  return {.name = "check",
          .summary = "Check that a sample is valid, and count the interactions that it covers",
          .example = "faultline check features.uvl sample.csv -t 2",
          .options = std::move(options),
          .run = [arguments](const Context& context) { return run_check(*arguments, context); }};
}

}  // namespace faultline::cli
