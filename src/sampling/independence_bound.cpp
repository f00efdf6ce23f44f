// A lower bound for models with few constraints. For features that can take all four pairs of values with each other,
// the size of the smallest pairwise sample is known exactly. We pick such features greedily, with the rows of a sample
// as proof that the pairs are possible. A higher strength is reduced to pairs by splitting the rows on one feature at a
// time.
#include "sampling/independence_bound.hpp"

#include "sampling/row_matrix.hpp"
#include "sampling/vector_loops.hpp"

namespace faultline::sampling {
namespace {

std::size_t binomial(std::size_t n, std::size_t k) {
  std::size_t product = 1;
  for (std::size_t factor = 1; factor <= k; ++factor) product = product * (n - k + factor) / factor;
  return product;
}

/// The targets that take both values among the rows, those with the most even split first.
std::vector<Literal> by_evenness(const RowMatrix& matrix, std::size_t targets, const Bits& rows) {
  std::vector<std::pair<std::size_t, Literal>> rated;
  const std::size_t total = rows.count();
  for (std::size_t target = 0; target < targets; ++target) {
    const Literal literal(feature_at(target), true);
    const std::size_t with = count_common(rows.words(), matrix.rows_with(literal));
    if (with != 0 && with != total) rated.emplace_back(with * (total - with), literal);
  }
  std::ranges::sort(rated, std::greater());
  std::vector<Literal> literals;
  literals.reserve(rated.size());
  for (const auto& entry : rated) literals.push_back(entry.second);
  return literals;
}

Bits without(Bits rows, const RowMatrix& matrix, Literal literal) {
  remove_common(rows.words(), matrix.rows_with(literal));
  return rows;
}

/// For the products that agree with all of `rows` in the targets split on so far.
std::size_t bound_among(const RowMatrix& matrix, std::size_t targets, const Bits& rows, std::size_t strength) {
  const std::vector<Literal> varying = by_evenness(matrix, targets, rows);
  if (varying.empty()) return 1;
  if (strength > 2) {
    // The rows with a literal must cover the rest to one strength less, and so must the others.
    return bound_among(matrix, targets, without(rows, matrix, varying.front()), strength - 1) +
           bound_among(matrix, targets, without(rows, matrix, !varying.front()), strength - 1);
  }
  std::vector<Literal> independent;
  for (const Literal literal : varying) {
    const Bits with = without(rows, matrix, !literal);
    const Bits others = rows - with;
    const auto varies_on_both_sides = [&](Literal other) {
      const auto shows = [&](const Bits& side, Literal value) {
        return count_common(side.words(), matrix.rows_with(value)) > 0;
      };
      return shows(with, other) && shows(with, !other) && shows(others, other) && shows(others, !other);
    };
    if (std::ranges::all_of(independent, varies_on_both_sides)) independent.push_back(literal);
  }
  return rows_for_independent(independent.size());
}

}  // namespace

std::size_t rows_for_independent(std::size_t features) {
  if (features < 2) return features + 1;
  std::size_t rows = 4;
  while (binomial(rows - 1, (rows + 1) / 2) < features) ++rows;
  return rows;
}

std::size_t independence_bound(const Problem& problem, const Rows& rows, std::size_t known) {
  if (problem.strength < 2 || rows_for_independent(problem.targets) << (problem.strength - 2) <= known) return known;
  // The given rows need not be products, so they prove no pair possible; but each may save a row.
  const RowMatrix matrix(problem, rows);
  Bits products(matrix.size(), true);
  for (std::size_t row = 0; row < problem.given.size(); ++row) products.reset(row);
  const std::size_t needed = bound_among(matrix, problem.targets, products, problem.strength);
  return std::max(known, needed - std::min(needed, problem.given.size()));
}

}  // namespace faultline::sampling
