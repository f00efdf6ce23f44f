#include "hunt/locate/locating.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/spectra/open_spectra.hpp"
#include "formats/spectra/source_files.hpp"
#include "hunt/locate/auditing.hpp"
#include "hunt/locate/coverage_requests.hpp"
#include "hunt/locate/measuring.hpp"
#include "localization/locate.hpp"
#include "localization/slicer_factory.hpp"
#include "model/notation.hpp"
#include "project/project_files.hpp"
#include "runner/coverage/instrumenting.hpp"
#include "support/wording.hpp"

namespace faultline::hunt {
namespace {

constexpr std::size_t most_locations = 20;

void locate_build_failures(const HuntSetup& setup, const SourcePaths& paths, HuntResult& result) {
  std::optional<std::vector<SourceText>> sources;
  for (std::vector<Finding>* findings : {&result.faults, &result.missing_constraints}) {
    for (Finding& finding : *findings) {
      if (finding.phase != Phase::build) continue;
      if (!sources) sources = formats::read_source_files(paths, setup.options.progress.warn);

      const Strings literals = literal_names(setup.project.model, finding.fault.interaction);
      std::vector<FileLine> places(finding.explanation.size());
      std::ranges::transform(finding.explanation, places.begin(), &scanning::Remark::place);
      const auto error =
          std::ranges::find(finding.diagnostics, finding.fault.symptom.signature, &toolchain::Diagnostic::signature);
      finding.locations = places.empty() || error == finding.diagnostics.end()
                              ? localization::locate_build_failure(finding.diagnostics, *sources, literals)
                              : localization::locate_explained_failure(*error, places, *sources, literals);
      finding.locations.resize(std::min(finding.locations.size(), most_locations));
    }
  }
}

/// Localization goes by signature, and a fault's tests do not all say the same. Two faults with one message keep it,
/// and the product tells them apart.
void sign_failures_by_fault(Spectra& spectra, std::span<const Finding> faults) {
  for (Product& product : spectra.products) {
    for (TestRun& test : product.tests) {
      const auto is_own = [&](const Finding& finding) {
        return isolation::without_values({test.signature, test.name}) ==
               isolation::without_values(finding.fault.symptom);
      };
      const auto is_companion = [&](const Finding& finding) {
        return product.configuration.contains(finding.fault.interaction) &&
               std::ranges::count(finding.tests, test.name) > 0;
      };
      auto fault = std::ranges::find_if(faults, is_own);
      if (fault == faults.end()) fault = std::ranges::find_if(faults, is_companion);
      if (!test.passed && fault != faults.end()) test.signature = fault->fault.symptom.signature;
    }
  }
}

/// The failures that other faults cause are left out, even if their message is the same.
Spectra without_other_faults(Spectra spectra, const Finding& own, std::span<const Finding> faults) {
  std::erase_if(spectra.products, [&](const Product& product) {
    const auto is_there = [&](const Finding& finding) {
      return product.configuration.contains(finding.fault.interaction);
    };
    return product.failed && !is_there(own) && std::ranges::any_of(faults, is_there);
  });
  return spectra;
}

std::vector<localization::Location> suspicious_lines(const Spectra& spectra, const KnownFault& fault,
                                                     const localization::SlicerOf& slicer_of) {
  Bits reached(spectra.statements.size());
  for (const Product& product : spectra.products) reached |= executed_by_failed_tests(product);
  std::vector<localization::Location> locations;
  for (const localization::RankedStatement& ranked :
       localization::locate(spectra, {.fault = fault, .slicer_of = slicer_of}).ranking) {
    if (reached.test(ranked.statement) && locations.size() < most_locations)
      locations.push_back({spectra.statements[ranked.statement].place, ranked.score});
  }
  return locations;
}

}  // namespace

void audit_and_locate(const HuntSetup& setup, const runner::RunHistory& history, const store::StateFolder& state,
                      const Measure& measure, HuntResult& result) {
  const std::filesystem::path file = state.path() / formats::state_spectra_file;
  if (!setup.options.builds_only) std::filesystem::remove(file);
  if (setup.project.source.code.empty()) return;
  const HuntOptions& options = setup.options;
  Spectra spectra = runner::empty_spectra(setup.project, project::project_files(setup.project, state.path()));
  spectra.version = "hunt";
  if (spectra.sources.code.empty())
    return options.progress.warn(
        {"no file matches [source] code", "its patterns are relative to the project's folder"});
  locate_build_failures(setup, spectra.sources, result);

  if (options.builds_only || !measure) return;

  const std::vector<runner::CoverageRequest> requests = choose_coverage_requests(history, result.faults);
  if (requests.empty()) return;
  result.changed_by_coverage = gather_spectra(requests, state, measure, options.progress.warn, spectra);
  if (spectra.statements.empty()) {
    return options.progress.warn({"the tests left no coverage of [source] code, so no line can be blamed",
                                  "compile and link C and C++ with $FAULTLINE_CFLAGS"});
  }
  drop_unrelated_failures(spectra, requests, result.faults);
  sign_failures_by_fault(spectra, result.faults);
  for (const Finding& finding : result.faults)
    spectra.faults.push_back({finding.fault.symptom.signature, finding.fault.interaction});
  formats::write_spectra_lines(file, formats::spectra_line(spectra));

  const localization::SlicerOf slicer_of =
      localization::slicers_from(formats::read_source_files, options.progress.warn);
  for (Finding& finding : result.faults) {
    if (finding.tests.empty()) continue;
    Spectra own = without_other_faults(spectra, finding, result.faults);
    prune(own, options.pruning, slicer_of, options.seed);
    finding.locations = suspicious_lines(own, spectra.faults[finding.number - 1], slicer_of);
    if (finding.locations.empty()) {
      options.progress.warn({fmt::format("the failing tests of fault {} left no coverage", finding.number),
                             "if they overwrite memory, build with -fsanitize=address"});
    }
  }
  audit_measured_products(spectra, requests, slicer_of, options.seed, result);
}

}  // namespace faultline::hunt
