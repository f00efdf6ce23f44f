#include "false_pass/involvement.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace faultline::false_pass {
namespace {

/// By statement: its distinct slices in the products whose failed tests execute it.
using FailingSlices = std::map<std::size_t, std::set<StatementSet>>;

Bits evenly_spaced(const Bits& statements) {
  const std::vector<std::size_t> all = statements.indexes();
  const std::size_t count = std::min(all.size(), most_sliced_statements);
  Bits chosen(statements.size());
  for (std::size_t at = 0; at < count; ++at) chosen.set(all[at * all.size() / count]);
  return chosen;
}

FailingSlices slice_failing_products(const Spectra& spectra, const Bits& seeds,
                                     const localization::SlicerOf& slicer_of) {
  FailingSlices found;
  for (const Product& product : spectra.products) {
    const std::optional<localization::StatementSlicer> slicer =
        product.failed ? slicer_of(spectra, product) : std::nullopt;
    if (!slicer) continue;
    const Bits own = seeds & executed_by_failed_tests(product) & slicer->known();
    std::vector<StatementSet> slices = slicer->slice_each(own, source::SliceDirection::both);
    own.for_each([&](std::size_t statement) { found[statement].insert(std::move(slices[statement])); });
  }
  return found;
}

double involvement(const localization::StatementSlicer& slicer, const Bits& seeds, const FailingSlices& failing) {
  const std::vector<StatementSet> slices = slicer.slice_each(seeds, source::SliceDirection::both);
  double sum = 0;
  double count = 0;
  for (const auto& [statement, others] : failing) {
    if (!slices[statement].any()) continue;
    const Bits own = slices[statement].bits(seeds.size());
    const std::size_t size = own.count();
    double best = 0;
    for (const StatementSet& other : others) {
      const std::size_t common = other.count_common(own);
      best = std::max(best, static_cast<double>(common) / static_cast<double>(size + other.count() - common));
    }
    sum += best;
    ++count;
  }
  return count == 0 ? 0 : sum / count;
}

}  // namespace

bool measure_involvement(const Spectra& spectra, const Bits& suspicious, const localization::SlicerOf& slicer_of,
                         std::span<MeasuredProduct> products) {
  const Bits seeds = evenly_spaced(suspicious);
  const FailingSlices failing = slice_failing_products(spectra, seeds, slicer_of);
  if (failing.empty()) return false;
  std::vector<double> values;
  for (const MeasuredProduct& measured : products) {
    const std::optional<localization::StatementSlicer> slicer = slicer_of(spectra, spectra.products[measured.product]);
    if (!slicer) return false;
    values.push_back(involvement(*slicer, seeds, failing));
  }
  for (std::size_t at = 0; at < values.size(); ++at) products[at].attributes.invol = values[at];
  return true;
}

}  // namespace faultline::false_pass
