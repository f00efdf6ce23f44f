#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "report/finding_text.hpp"
#include "report/printable.hpp"
#include "report/report_files.hpp"

namespace faultline::cli {
namespace {

struct ReportArguments {
  std::string folder = ".";
  std::string state;
  std::vector<std::string> outputs;
};

ExitStatus run_report(const ReportArguments& arguments, const Context& context) {
  const store::StateFolder state(arguments.folder, arguments.state);
  const report::Record record = report::load_record(state);
  std::vector<std::filesystem::path> files(arguments.outputs.begin(), arguments.outputs.end());
  if (files.empty()) files = state.reports();
  report::write_reports(record, files);
  if (context.json) {
    report::Record object = record.at("hunt");
    object["reports"] = std::vector<std::string>(files.begin(), files.end());
    print_json(object);
    return ExitStatus::answered;
  }
  print_summary(record.at("summary").get<std::string>());
  for (const report::Record& finding : report::entries_in(record)) {
    const report::Record patches = finding.value("patches", report::Record::array());
    if (!patches.empty())
      fmt::print("A verified patch for fault {}:\n{}", finding.at("number").dump(),
                 report::printable(patches[0].at("diff").get<std::string>()));
  }
  for (const std::filesystem::path& file : files) fmt::print("Wrote {}\n", file.string());
  return ExitStatus::answered;
}

}  // namespace

Command report_command() {
  const auto arguments = std::make_shared<ReportArguments>();
  return {.name = "report",
          .summary = "Show the last hunt's results again, and write them as HTML, JUnit, SARIF or Markdown",
          .example = "faultline report -o /tmp/report.html -o /tmp/junit.xml",
          .options = {{"DIR", &arguments->folder, "The folder with faultline.toml"},
                      {"--state", &arguments->state, "The hunt's state folder (default: DIR/.faultline)", "DIR"},
                      {"-o,--output", &arguments->outputs,
                       "A .html, .xml, .sarif, .md, .json or .txt file; may be repeated (default: the first four, in "
                       "the state folder)",
                       "FILE"}},
          .run = [arguments](const Context& context) { return run_report(*arguments, context); }};
}

}  // namespace faultline::cli
