// Narrows the suspects by slicing, before they are ranked. A fault can fail a test only if the failed assertion depends
// on it, which gives S-SBFL's suspects. A fault that needs several features must lie where their effects meet, or in
// code that feeds that place, which gives VarCop's.
#include "localization/sliced_isolation.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "localization/presence.hpp"
#include "localization/suspicious_configurations.hpp"

namespace faultline::localization {
namespace {

/// The union, over the failing products, of what `isolate` finds among the statements that their failed tests execute.
template <typename Isolate>
std::optional<Bits> isolate_in_failing_products(const Spectra& spectra, const SlicerOf& slicer_of, Isolate isolate) {
  Bits isolated(spectra.statements.size());
  bool any_sources = false;
  for (const Product& product : spectra.products) {
    if (!product.failed || !slicer_of) continue;
    const Bits suspects = executed_by_failed_tests(product);
    const std::optional<StatementSlicer> slicer = slicer_of(spectra, product);
    any_sources = any_sources || slicer;
    // What the sources do not show cannot be ruled out. The authors slice instructions, and a header has none.
    isolated |=
        slicer ? (suspects - slicer->headers()) & (isolate(product, *slicer, suspects) | ~slicer->known()) : suspects;
  }
  return any_sources ? std::optional(isolated) : std::nullopt;
}

bool base_product_fails(const Spectra& spectra) {
  Bits base(spectra.features.size(), true);
  for (const Product& product : spectra.products) base &= product.configuration.bits();
  return std::ranges::any_of(
      spectra.products, [&](const Product& product) { return product.failed && product.configuration.bits() == base; });
}

/// The selected features of each interaction that the product has, without repeats.
std::set<Interaction> selections_in(const Product& product, const std::vector<Interaction>& interactions) {
  std::set<Interaction> selections;
  for (Interaction interaction : interactions) {
    if (!product.configuration.contains(interaction)) continue;
    std::erase_if(interaction, std::not_fn(&Literal::selected));
    if (!interaction.empty()) selections.insert(std::move(interaction));
  }
  return selections;
}

}  // namespace

std::optional<Bits> isolate_by_assertions(const Spectra& spectra, const SlicerOf& slicer_of) {
  const auto isolate = [](const Product& product, const StatementSlicer& slicer, const Bits& suspects) {
    std::vector<source::LineId> seeds;
    for (const TestRun& test : product.tests) {
      if (test.passed) continue;
      const std::vector<source::LineId> lines = slicer.failure_lines(test);
      if (lines.empty()) return suspects;
      seeds.insert(seeds.end(), lines.begin(), lines.end());
    }
    return slicer.slice(seeds, source::SliceDirection::backward);
  };
  return isolate_in_failing_products(spectra, slicer_of, isolate);
}

std::optional<Bits> isolate_by_interactions(const Spectra& spectra, const SlicerOf& slicer_of) {
  std::optional<std::vector<Interaction>> suspicious;  // searched for only if there are sources
  const auto isolate = [&](const Product& product, const StatementSlicer& slicer, const Bits& suspects) {
    if (!suspicious) suspicious = suspicious_configurations(spectra);
    std::map<Literal, Bits> influences;
    Bits meeting(suspects.size());
    for (const Interaction& selection : selections_in(product, *suspicious)) {
      Bits common(suspects.size(), true);
      for (const Literal literal : selection) {
        if (!influences.contains(literal)) {
          influences[literal] =
              slicer.slice(statements_of(spectra, literal.feature()) & suspects, source::SliceDirection::forward);
        }
        common &= influences[literal];
      }
      meeting |= common;
    }
    return slicer.slice(meeting, source::SliceDirection::backward);
  };
  const std::optional<Bits> isolated = isolate_in_failing_products(spectra, slicer_of, isolate);
  return isolated && (base_product_fails(spectra) || !isolated->any()) ? candidates(spectra) : isolated;
}

}  // namespace faultline::localization
