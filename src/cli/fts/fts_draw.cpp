#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "cli/fts/fts.hpp"
#include "cli/output.hpp"
#include "formats/fts/fts_drawing.hpp"
#include "process/graphviz.hpp"
#include "project/behavior_tests.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

struct FtsDrawArguments : FtsArguments {
  std::string tests;
  std::string output;
};

ExitStatus run_fts_draw(const FtsDrawArguments& arguments, const Context& context) {
  const std::string extension = lower_case(std::filesystem::path(arguments.output).extension().string());
  if (extension != ".svg" && extension != ".dot" && extension != ".gv") {
    throw InputError(fmt::format("the extension of '{}' names no format of drawings", arguments.output),
                     "use .svg or .dot");
  }
  const FtsInputs inputs(arguments);
  std::optional<formats::DrawnCoverage> covered;
  if (!arguments.tests.empty()) {
    const behavior::Parts parts =
        behavior::covered_parts(inputs.behavior, project::read_valid_suite(inputs.behavior, arguments.tests));
    covered = {parts.states, parts.transitions};
  }
  const std::string dot = formats::fts_dot(inputs.model, inputs.system, covered);
  write_file(arguments.output, extension == ".svg" ? process::render_svg(dot) : dot);
  context.json ? print_json({{"output", arguments.output}}) : fmt::print("Wrote {}\n", arguments.output);
  return ExitStatus::answered;
}

}  // namespace

Command fts_draw_command() {
  const auto arguments = std::make_shared<FtsDrawArguments>();
  std::vector<Option> options = arguments->system_options(false);
  options.push_back({"--tests", &arguments->tests, "Show what these tests cover", "FILE"});
  options.push_back({"-o,--output", &arguments->output, "A .dot file, or .svg, which needs Graphviz", "FILE", true});
  return {.name = "draw",
          .summary = "Draw a transition system with its risks and what a suite covers",
          .example = "faultline fts draw coffee.fts --model features.uvl --tests tests.txt -o coffee.svg",
          .options = options,
          .run = [arguments](const Context& context) { return run_fts_draw(*arguments, context); }};
}

}  // namespace faultline::cli
