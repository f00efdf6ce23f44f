#include "cli/fts/fts.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "formats/fts/fts_file.hpp"
#include "formats/models/model_file.hpp"
#include "formats/samples/production_file.hpp"
#include "logic/explanation.hpp"

namespace faultline::cli {
namespace {

TransitionSystem read_system_with_risks(const FtsArguments& arguments, FeatureModel& model) {
  if (!arguments.model.empty()) {
    model = formats::read_model(arguments.model, print_warning);
    require_products(model);
  }
  TransitionSystem system = arguments.model.empty() ? formats::read_fts_declaring(arguments.fts, model, print_warning)
                                                    : formats::read_fts(arguments.fts, model, print_warning);
  if (!arguments.risks.empty()) formats::read_risks(arguments.risks, system);
  return system;
}

}  // namespace

Command fts_command() {
  return {.name = "fts",
          .summary = "Measure and raise the risk that tests cover in a featured transition system",
          .example = "faultline fts generate coffee.fts --model features.uvl -k 8 --steps 40 -o tests.txt",
          .subcommands = {fts_coverage_command(), fts_generate_command(), fts_prioritize_command(), fts_draw_command(),
                          fts_convert_command()}};
}

std::vector<Option> FtsArguments::system_options(bool model_required) {
  return {{.names = "FTS", .target = &fts, .help = "The transition system, as VIBeS XML or text", .required = true},
          {"--model", &model, "The feature model", "MODEL", model_required},
          {"--risks", &risks, "Risks by action, in place of the system's own", "CSV"}};
}

std::vector<Option> FtsArguments::measuring_options(bool k_required, const std::vector<Option>& own) {
  std::vector<Option> options = system_options(true);
  options.push_back({"--production", &production,
                     "Amounts by product, or probabilities by feature; without it all products weigh the same", "CSV"});
  options.push_back({"-k", &horizon.k, "The length of the longest sequence that counts", "N", k_required, 1});
  options.push_back(
      {"--discount", &horizon.discount, "Multiplies a sequence's weight for each step after the first", "FACTOR"});
  options.insert(options.end(), own.begin(), own.end());
  return options;
}

FtsInputs::FtsInputs(const FtsArguments& arguments)
    : system(read_system_with_risks(arguments, model)),
      behavior(model, system,
               arguments.production.empty() ? Production{} : formats::read_production(arguments.production, model)) {}

behavior::RiskSum share_of_percent(std::string_view option, double percent) {
  if (percent < 0 || percent > 100)
    throw InputError(fmt::format("{} is {}", option, percent), "give a percentage from 0 to 100");
  return behavior::RiskSum{percent} / 100;
}

}  // namespace faultline::cli
