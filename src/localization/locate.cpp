#include "localization/locate.hpp"

#include <algorithm>

#include "localization/combined.hpp"
#include "localization/sbfl.hpp"
#include "localization/sliced_isolation.hpp"
#include "support/wording.hpp"

namespace faultline::localization {
namespace {

Scored scores_by_method(const Spectra& spectra, const LocateOptions& options) {
  if (options.method == LocateMethod::combined) return combined_scores(spectra, options.formula, options.slicer_of);
  const SbflFormula formula = options.formula.value_or(sbfl_formula("Op2"));
  if (options.method == LocateMethod::feature) return {feature_scores(spectra, formula)};

  std::optional<Bits> isolated;
  if (options.method == LocateMethod::s_sbfl) isolated = isolate_by_assertions(spectra, options.slicer_of);
  if (options.method == LocateMethod::varcop) isolated = isolate_by_interactions(spectra, options.slicer_of);
  Scored scored{.evidence = {.sources = isolated.has_value()}};
  if (options.method == LocateMethod::sbfl || options.method == LocateMethod::s_sbfl) {
    scored.scores = sbfl_scores(spectra, formula);
    if (isolated) put_first(scored.scores, *isolated);
  } else {
    scored.scores = varcop_scores(spectra, formula, isolated.value_or(candidates(spectra)), options.varcop);
  }
  return scored;
}

Localization locate_all_failures(const Spectra& spectra, const LocateOptions& options) {
  if (count_failed_tests(spectra) == 0) return {};
  const Scored scored = scores_by_method(spectra, options);
  return {rank_statements(scored.scores, candidates(spectra)), scored.evidence};
}

/// The default method's scores are logarithms of probabilities, so the rankings of several faults can be merged.
Localization locate_each_fault(const Spectra& spectra, const LocateOptions& options) {
  std::vector<Localization> of_faults;
  for (const KnownFault& fault : spectra.faults) {
    Localization own = locate_all_failures(spectra_of_fault(spectra, fault), options);
    if (!own.ranking.empty()) of_faults.push_back(std::move(own));
  }
  if (of_faults.empty()) return locate_all_failures(spectra, options);

  double lowest = 0;
  for (const Localization& own : of_faults) lowest = std::min(lowest, own.ranking.back().score);
  std::vector<double> scores(spectra.statements.size(), lowest);
  Evidence evidence{.interaction = of_faults.size() == 1 ? of_faults.front().evidence.interaction : Interaction{}};
  for (const Localization& own : of_faults) {
    for (const auto& [statement, score, rank] : own.ranking) scores[statement] = std::max(scores[statement], score);
    evidence.sources = evidence.sources || own.evidence.sources;
    evidence.stack = evidence.stack || own.evidence.stack;
  }
  return {rank_statements(scores, candidates(spectra)), evidence};
}

}  // namespace

std::span<const std::string> locate_method_names() {
  static const std::vector<std::string> names{"default", "sbfl", "s-sbfl", "feature", "varcop", "varcop-no-isolation"};
  return names;
}

LocateMethod locate_method_named(std::string_view name) {
  return static_cast<LocateMethod>(choose("method", name, locate_method_names()));
}

Localization locate(const Spectra& spectra, const LocateOptions& options) {
  if (options.fault) return locate_all_failures(spectra_of_fault(spectra, *options.fault), options);
  if (options.method == LocateMethod::combined) return locate_each_fault(spectra, options);
  return locate_all_failures(spectra, options);
}

Spectra spectra_of_fault(const Spectra& spectra, const KnownFault& fault) {
  Spectra own = spectra;
  own.faults = {fault};
  for (Product& product : own.products) {
    // Two faults can share a signature; then only the interaction tells them apart.
    const bool possible = product.configuration.contains(fault.interaction);
    std::erase_if(product.tests, [&](const TestRun& test) {
      const bool other = !test.signature.empty() && !fault.signature.empty() && test.signature != fault.signature;
      return !test.passed && (other || !possible);
    });
  }
  std::erase_if(own.products,
                [](const Product& product) { return product.failed && count_failed_tests(product) == 0; });
  return own;
}

}  // namespace faultline::localization
