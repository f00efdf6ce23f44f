#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "cli/fts/fts.hpp"
#include "cli/output.hpp"
#include "formats/fts/fts_file.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

struct FtsConvertArguments : FtsArguments {
  std::string output;
};

ExitStatus run_fts_convert(const FtsConvertArguments& arguments, const Context& context) {
  const FtsInputs inputs(arguments);
  const TransitionSystem& system = inputs.system;
  formats::write_fts(arguments.output, inputs.model, system);
  if (context.json) {
    print_json({{"states", system.states.size()}, {"transitions", system.transitions.size()}});
  } else {
    fmt::print("Wrote {} and {} to {}\n", counted(system.states.size(), "state"),
               counted(system.transitions.size(), "transition"), arguments.output);
  }
  return ExitStatus::answered;
}

}  // namespace

Command fts_convert_command() {
  const auto arguments = std::make_shared<FtsConvertArguments>();
  std::vector<Option> options = arguments->system_options(false);
  options.push_back(
      {"-o,--output", &arguments->output, "VIBeS XML for .fts and .xml, the text notation for .txt", "FILE", true});
  return {.name = "convert",
          .summary = "Convert a transition system between VIBeS XML and the text notation",
          .example = "faultline fts convert coffee.fts -o coffee.txt",
          .options = options,
          .run = [arguments](const Context& context) { return run_fts_convert(*arguments, context); }};
}

}  // namespace faultline::cli
