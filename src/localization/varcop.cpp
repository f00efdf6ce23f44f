// VarCop's ranking mixes two scores. The product score treats each product as one run, and finds code that failing
// products have and passing ones lack. The test score is computed inside each failing product, scaled, and then
// aggregated, so that a product with many tests does not outweigh the others.
#include "localization/varcop.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "localization/ranking.hpp"
#include "localization/sbfl.hpp"
#include "support/wording.hpp"

namespace faultline::localization {
namespace {

struct ScoreRange {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  [[nodiscard]] bool flat() const { return high <= low; }
  /// Multiplies by the reciprocal as the authors do, since rounding decides some ties.
  [[nodiscard]] double scale(double score) const { return flat() ? 0 : (score - low) * (1 / (high - low)); }
};

ScoreRange range_over(std::span<const double> scores, const Bits& statements) {
  ScoreRange range;
  statements.for_each([&](std::size_t statement) {
    range = {std::min(range.low, scores[statement]), std::max(range.high, scores[statement])};
  });
  return range;
}

std::vector<double> product_scores(const Spectra& spectra, const SbflFormula& formula) {
  SpectrumTally tally(spectra.statements.size());
  Bits in_some_product(spectra.statements.size());
  Bits suspects(spectra.statements.size());
  for (const Product& product : spectra.products) {
    const Bits run = product.failed ? executed_by_failed_tests(product) : executed(product);
    tally.add(run, !product.failed);
    in_some_product |= product.contains;
    if (product.failed) suspects |= run;
  }
  std::vector<double> scores = tally.scores(formula);
  const ScoreRange range{range_over(scores, in_some_product).low, range_over(scores, suspects).high};
  for (std::size_t at = 0; at < scores.size(); ++at) scores[at] = suspects.test(at) ? range.scale(scores[at]) : 0;
  return scores;
}

std::vector<double> scores_within(const Product& product, const SbflFormula& formula, bool normalize) {
  SpectrumTally tally(product.contains.size());
  tally.add_tests(product);
  std::vector<double> scores(product.contains.size());
  product.contains.for_each([&](std::size_t statement) { scores[statement] = formula.score(tally.counts(statement)); });
  if (!normalize) return scores;
  const ScoreRange range = range_over(scores, product.contains);
  product.contains.for_each([&](std::size_t statement) {
    const double scaled = tally.counts(statement).ef > 0 ? range.scale(scores[statement]) : 0;
    scores[statement] = range.flat() ? 1 : scaled;
  });
  return scores;
}

/// The smallest of the commonest values.
double mode_of(std::span<const double> sorted) {
  double mode = sorted.front();
  std::ptrdiff_t most = 0;
  for (auto run = sorted.begin(); run != sorted.end();) {
    const auto end = std::upper_bound(run, sorted.end(), *run);
    if (end - run > most) {
      most = end - run;
      mode = *run;
    }
    run = end;
  }
  return mode;
}

double aggregate(std::vector<double>& values, Aggregation aggregation) {
  const auto count = static_cast<double>(values.size());
  if (aggregation == Aggregation::mean) return std::accumulate(values.begin(), values.end(), 0.0) / count;
  std::ranges::sort(values);
  if (aggregation == Aggregation::minimum) return values.front();
  if (aggregation == Aggregation::maximum) return values.back();
  if (aggregation == Aggregation::median) return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
  if (aggregation == Aggregation::mode) return mode_of(values);
  if (values.front() <= 0) return 0;
  double logarithms = 0;
  for (const double value : values) logarithms += std::log(value);
  return std::exp(logarithms / count);
}

std::vector<double> test_scores(const Spectra& spectra, const SbflFormula& formula, const VarcopOptions& options) {
  std::vector<std::vector<double>> by_product;
  for (const Product& product : spectra.products) {
    if (product.failed) by_product.push_back(scores_within(product, formula, options.normalize));
  }
  std::vector<double> scores(spectra.statements.size());
  std::vector<double> values(by_product.size());
  for (std::size_t statement = 0; statement < scores.size() && !values.empty(); ++statement) {
    for (std::size_t at = 0; at < values.size(); ++at) values[at] = by_product[at][statement];
    scores[statement] = aggregate(values, options.aggregation);
  }
  return scores;
}

}  // namespace

Aggregation aggregation_named(std::string_view name) {
  const std::vector<std::string> names{"mean", "geometric-mean", "min", "max", "median", "mode"};
  return static_cast<Aggregation>(choose("aggregation", name, names));
}

std::vector<double> varcop_scores(const Spectra& spectra, const SbflFormula& formula, const Bits& isolated,
                                  const VarcopOptions& options) {
  const std::vector<double> by_tests = test_scores(spectra, formula, options);
  const std::vector<double> by_products = product_scores(spectra, formula);
  const Bits all = candidates(spectra);
  const ScoreRange inside = range_over(by_tests, isolated);
  const ScoreRange outside = range_over(by_tests, all);
  std::vector<double> scores(by_tests.size());
  all.for_each([&](std::size_t at) {
    const ScoreRange& range = isolated.test(at) ? inside : outside;
    const double test_score = options.aggregation == Aggregation::mean ? range.scale(by_tests[at]) : by_tests[at];
    scores[at] = options.weight * test_score + (1 - options.weight) * by_products[at];
  });
  put_first(scores, isolated);
  return scores;
}

}  // namespace faultline::localization
