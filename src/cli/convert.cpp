#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "formats/models/model_file.hpp"
#include "support/wording.hpp"

namespace faultline::cli {

Command convert_command() {
  struct Arguments {
    std::string model;
    std::string output;
  };
  const auto arguments = std::make_shared<Arguments>();
  return {
      .name = "convert",
      .summary = "Write a feature model in another format, with the same valid configurations",
      .example = "faultline convert model.xml -o features.uvl",
      .options = {{.names = "MODEL", .target = &arguments->model, .help = "The feature model", .required = true},
                  {"-o,--output", &arguments->output, "A .uvl, .xml, .dimacs, .sxfm or .guidsl file", "FILE", true}},
      .run = [arguments](const Context& context) {
        const FeatureModel model = formats::read_model(arguments->model, print_warning);
        formats::write_model(arguments->output, model, print_warning);
        if (context.json) {
          print_json({{"output", arguments->output}});
        } else {
          fmt::print("Wrote {} to {}\n", counted(model.size(), "feature"), arguments->output);
        }
        return ExitStatus::answered;
      }};
}

}  // namespace faultline::cli
