// Measures the six attributes of each passing product. Most compare its tests with the failed tests of other products.
// Products repeat their tests, so the comparisons are made between distinct sets of executed statements, each weighted
// by how many tests have it.
#include "false_pass/attributes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "localization/sbfl.hpp"
#include "model/random.hpp"

namespace faultline::false_pass {
namespace {

template <typename Part, typename Whole>
double share(Part part, Whole whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

/// A product's distinct behaviours, each with the number of its tests that have it.
using TestsByBehaviour = std::map<std::size_t, std::size_t>;

/// Ochiai's scores from the tests of failing products alone.
std::vector<double> scores_in_failing_products(const Behaviours& behaviours) {
  std::vector<localization::RunCounts> counts(behaviours.suspicious.size());
  double failed_total = 0;
  for (std::size_t index = 0; index < behaviours.all.size(); ++index) {
    const auto failed = static_cast<double>(behaviours.failed_runs[index]);
    const auto passed = static_cast<double>(behaviours.passed_runs_in_failing[index]);
    if (failed + passed == 0) continue;
    failed_total += failed;
    behaviours.all[index].covers->for_each([&](std::size_t statement) {
      counts[statement].ef += failed;
      counts[statement].ep += passed;
    });
  }
  const localization::SbflFormula ochiai = localization::sbfl_formula("Ochiai");
  std::vector<double> scores;
  scores.reserve(counts.size());
  for (const localization::RunCounts& count : counts)
    scores.push_back(ochiai.score({count.ef, count.ep, failed_total - count.ef}));
  return scores;
}

double mean_over(const Bits& statements, const std::vector<double>& scores) {
  double sum = 0;
  statements.for_each([&](std::size_t statement) { sum += scores[statement]; });
  return share(sum, statements.count());
}

/// Each row adds a random key to the columns that it touches, so that equal columns end with equal sums. Two others
/// do with a chance of 2^-64.
std::size_t count_distinct_columns(const Bits& columns, const TestsByBehaviour& suite, const Behaviours& behaviours) {
  std::vector<std::uint64_t> sums(columns.size());
  Random random(default_seed);
  for (const auto& [behaviour, tests] : suite) {
    const std::uint64_t key = random.next();
    behaviours.all[behaviour].covers->for_each([&](std::size_t statement) { sums[statement] += key; });
  }
  std::size_t kept = 0;
  // Neighbouring statements mostly run together, which leaves little to sort.
  columns.for_each([&](std::size_t statement) {
    if (kept == 0 || sums[kept - 1] != sums[statement]) sums[kept++] = sums[statement];
  });
  sums.resize(kept);
  std::ranges::sort(sums);
  return std::unique(sums.begin(), sums.end()) - sums.begin();
}

/// After Perez, Abreu and van Deursen.
double diagnosability(const Product& product, const TestsByBehaviour& suite, const Behaviours& behaviours) {
  const std::size_t rows = product.tests.size();
  const std::size_t columns = product.contains.count();
  if (rows < 2) return 0;
  std::size_t cells = 0;
  std::size_t equal_pairs = 0;
  for (const auto& [behaviour, tests] : suite) {
    cells += tests * behaviours.all[behaviour].size;
    equal_pairs += tests * (tests - 1);
  }
  const double density = 1 - std::abs(1 - 2 * share(cells, rows * columns));
  const double diversity = 1 - share(equal_pairs, rows * (rows - 1));
  return density * diversity * share(count_distinct_columns(product.contains, suite, behaviours), columns);
}

/// Finds out whether a behaviour's Jaccard similarity with any of some others is above the threshold.
class SimilarityIndex {
 public:
  SimilarityIndex(const Behaviours& behaviours, const std::vector<std::size_t>& members)
      : behaviours_(&behaviours), known_(behaviours.all.size()), answers_(behaviours.all.size()) {
    for (const std::size_t member : members) by_size_.push_back(behaviours.all[member]);
    std::ranges::sort(by_size_, {}, &Behaviour::size);
  }

  bool has_similar(std::size_t behaviour) {
    if (!known_.test(behaviour)) answers_.set(behaviour, search(behaviours_->all[behaviour]));
    known_.set(behaviour);
    return answers_.test(behaviour);
  }

 private:
  /// Only sets of nearly the same size can be that similar.
  [[nodiscard]] bool search(const Behaviour& behaviour) const {
    const Bits bits = behaviour.covers->bits(behaviours_->suspicious.size());
    const auto is_too_small = [&](const Behaviour& other) { return !is_most_of(other.size, behaviour.size); };
    auto other = std::ranges::partition_point(by_size_, is_too_small);
    for (; other != by_size_.end() && is_most_of(behaviour.size, other->size); ++other) {
      const std::size_t common = other->covers->count_common(bits);
      if (is_most_of(common, behaviour.size + other->size - common)) return true;
    }
    return false;
  }

  const Behaviours* behaviours_;
  std::vector<Behaviour> by_size_;
  Bits known_;
  Bits answers_;
};

/// Passed tests of failing products that resemble a failed one.
std::vector<std::size_t> coincidental_behaviours(const Behaviours& behaviours) {
  SimilarityIndex failing(behaviours, behaviours.failing);
  std::vector<std::size_t> coincidental;
  for (std::size_t index = 0; index < behaviours.all.size(); ++index) {
    if (behaviours.passed_runs_in_failing[index] > 0 && failing.has_similar(index)) coincidental.push_back(index);
  }
  return coincidental;
}

void measure_verifiability(const Product& product, const TestsByBehaviour& suite, const Behaviours& behaviours,
                           MeasuredProduct& measured) {
  std::size_t contained = 0;
  std::size_t missed = 0;
  for (std::size_t at = 0; at < behaviours.failing.size(); ++at) {
    const std::size_t failing = behaviours.failing[at];
    const std::size_t size = behaviours.all[failing].size;
    const Bits& bits = behaviours.failing_bits[at];
    if (!is_most_of(bits.count_common(product.contains), size)) continue;
    contained += behaviours.failed_runs[failing];
    const auto verifies = [&](const TestsByBehaviour::value_type& entry) {
      const Behaviour& test = behaviours.all[entry.first];
      return is_most_of(test.size, size) && is_most_of(test.covers->count_common(bits), size);
    };
    if (std::ranges::any_of(suite, verifies)) continue;
    missed += behaviours.failed_runs[failing];
    measured.missed_behaviours.push_back(failing);
  }
  measured.attributes.iv = share(missed, contained);
}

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

std::vector<MeasuredProduct> measure_attributes(const Spectra& spectra, const Behaviours& behaviours) {
  const std::vector<double> scores = scores_in_failing_products(behaviours);
  const Bits scored = candidates(spectra);
  SimilarityIndex coincidental(behaviours, coincidental_behaviours(behaviours));

  std::vector<MeasuredProduct> products;
  for (std::size_t index = 0; index < spectra.products.size(); ++index) {
    const Product& product = spectra.products[index];
    if (product.failed) continue;
    TestsByBehaviour suite;
    for (const std::size_t behaviour : behaviours.of_test[index]) ++suite[behaviour];
    Bits executed(product.contains.size());
    std::size_t similar_tests = 0;
    for (const auto& [behaviour, tests] : suite) {
      behaviours.all[behaviour].covers->add_to(executed);
      if (coincidental.has_similar(behaviour)) similar_tests += tests;
    }
    const Bits suspicious = behaviours.suspicious & product.contains;
    const Attributes attributes{.bscp = mean_over(scored & product.contains, scores),
                                .noncov = share((suspicious - executed).count(), suspicious.count()),
                                .ddu = 1 - diagnosability(product, suite, behaviours),
                                .cr = share(similar_tests, product.tests.size())};
    measure_verifiability(product, suite, behaviours, products.emplace_back(MeasuredProduct{index, attributes}));
  }
  return products;
}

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
