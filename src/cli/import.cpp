#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "formats/spectra/open_spectra.hpp"
#include "formats/spectra/report_import.hpp"
#include "support/shell_word.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

struct ImportArguments {
  std::vector<std::string> inputs;
  std::string output;
  std::string sources;
  std::vector<std::string> tests;
  std::string system;
  std::string name;
};

struct ImportedLines {
  std::string text;
  std::size_t versions = 0;
  std::size_t products = 0;
  std::size_t tests = 0;
  std::size_t failed_tests = 0;

  void add(const LabelledSpectra& version) {
    text += formats::spectra_line(version.spectra, version.bugs);
    ++versions;
    products += version.spectra.products.size();
    for (const Product& product : version.spectra.products) tests += product.tests.size();
    failed_tests += count_failed_tests(version.spectra);
  }
};

ExitStatus run_import(const ImportArguments& arguments, const Context& context) {
  ImportedLines lines;
  std::size_t warnings = 0;
  const Warn warn = [&](const Notice& problem) {
    print_warning(problem);
    ++warnings;
  };
  const auto add = [&](LabelledSpectra version) {
    if (!arguments.system.empty()) version.spectra.system = arguments.system;
    if (!arguments.name.empty()) version.spectra.version = arguments.name;
    lines.add(version);
  };
  std::vector<std::filesystem::path> reports;
  for (const std::string& input : arguments.inputs) {
    if (formats::holds_spectra(input)) {
      formats::open_spectra(input, add, warn);
    } else {
      reports.emplace_back(input);
    }
  }
  if (!reports.empty()) add({formats::import_reports(reports, {arguments.sources, arguments.tests}, warn)});
  formats::write_spectra_lines(arguments.output, lines.text);

  if (context.json) {
    print_json({{"versions", lines.versions},
                {"products", lines.products},
                {"tests", lines.tests},
                {"failed_tests", lines.failed_tests},
                {"warnings", warnings}});
  } else {
    fmt::print("Wrote {} to {}: {}, {} ({} failed)\n  next: faultline locate {}\n", counted(lines.versions, "version"),
               arguments.output, counted(lines.products, "product"), counted(lines.tests, "test"), lines.failed_tests,
               shell_word(arguments.output));
  }
  return ExitStatus::answered;
}

}  // namespace

Command import_command() {
  const auto arguments = std::make_shared<ImportArguments>();
  return {
      .name = "import",
      .summary = "Turn lcov, JaCoCo, Clover and JUnit reports, or benchmark folders, into spectra",
      .example = "faultline import reports/* --sources . --tests tests -o spectra.jsonl",
      .options =
          {
              {"INPUT", &arguments->inputs,
               "A folder of reports for each configuration; or benchmark folders or spectra", "", true},
              {"-o,--output", &arguments->output, "The JSON Lines file to write; .xz compresses it", "FILE", true},
              {"--sources", &arguments->sources, "The project's folder: reported paths become relative to it", "DIR"},
              {"--tests", &arguments->tests, "A file or folder of tests in the project; may be repeated", "PATH"},
              {"--system", &arguments->system, "The name of the system", "NAME"},
              {"--name", &arguments->name, "The name of the version, such as a commit", "NAME"},
          },
      .run = [arguments](const Context& context) { return run_import(*arguments, context); },
  };
}

}  // namespace faultline::cli
