#include "hunt/locating.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/spectra/open_spectra.hpp"
#include "formats/spectra/source_files.hpp"
#include "hunt/auditing.hpp"
#include "hunt/instrumenting.hpp"
#include "hunt/measuring.hpp"
#include "localization/locate.hpp"
#include "localization/slicer_factory.hpp"
#include "model/notation.hpp"
#include "project/project_files.hpp"
#include "support/wording.hpp"

namespace faultline {
namespace {

constexpr std::size_t most_locations = 20;

void locate_build_failures(const Campaign& campaign, const SourcePaths& paths, HuntResult& result) {
  std::optional<std::vector<SourceText>> sources;
  for (std::vector<Finding>* findings : {&result.faults, &result.missing_constraints}) {
    for (Finding& finding : *findings) {
      if (finding.phase != Phase::build) continue;
      if (!sources) sources = formats::read_source_files(paths, campaign.options().progress.warn);
      const std::vector<std::string_view> lines = split_lines(finding.error_lines);
      finding.locations =
          localization::locate_build_failure(std::vector<std::string>(lines.begin(), lines.end()), *sources,
                                             literal_names(campaign.project().model, finding.fault.interaction));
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

void audit_and_locate(const Campaign& campaign, HuntResult& result) {
  const std::filesystem::path file = campaign.state().path() / formats::state_spectra_file;
  std::filesystem::remove(file);
  if (campaign.project().source.code.empty()) return;
  const HuntOptions& options = campaign.options();
  Spectra spectra = empty_spectra(campaign.project(), project_files(campaign.project(), campaign.state().path()));
  spectra.version = "hunt";
  if (spectra.sources.code.empty())
    return options.progress.warn(
        {"no file matches [source] code", "its patterns are relative to the project's folder"});
  locate_build_failures(campaign, spectra.sources, result);

  const std::vector<Witness> witnesses = choose_witnesses(campaign, result.faults);
  if (witnesses.empty()) return;
  measure(campaign, witnesses, spectra, result);
  if (spectra.statements.empty()) {
    return options.progress.warn({"the tests left no coverage of [source] code, so no line can be blamed",
                                  "compile and link C and C++ with $FAULTLINE_CFLAGS"});
  }
  drop_misfits(spectra, witnesses, result.faults);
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
  audit_witnesses(spectra, witnesses, slicer_of, options.seed, result);
}

}  // namespace faultline
