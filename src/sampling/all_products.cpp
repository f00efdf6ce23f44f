// Lists all products of a small model, by a depth-first walk over the features' values. Each product found is a path;
// the next comes from flipping the deepest value that propagation did not force. No product is visited twice, so the
// solver needs no blocking clauses, which would slow each later step.
#include "sampling/all_products.hpp"

#include <algorithm>
#include <bit>

#include "logic/product_search.hpp"

namespace faultline::sampling {
namespace {

/// Finds features that can change in a product each on its own, in any combination, because every clause keeps a
/// literal of another variable. There are then at least two to the power of their number of distinct products.
std::size_t count_free_features(const Cnf& cnf, std::span<const FeatureId> features, const Configuration& product) {
  Propagator values(cnf);
  for (std::size_t index = 0; index < product.size(); ++index) values.assume(product.literal(feature_at(index)));
  std::vector<std::size_t> support(cnf.clauses.size());
  std::vector<std::vector<std::size_t>> supported(cnf.variable_count);
  for (std::size_t clause = 0; clause < cnf.clauses.size(); ++clause) {
    for (const Literal literal : cnf.clauses[clause]) {
      if (!values.holds(literal)) continue;
      ++support[clause];
      supported[index_of(literal.feature())].push_back(clause);
    }
  }
  std::size_t free_features = 0;
  for (const FeatureId feature : features) {
    const std::vector<std::size_t>& clauses = supported[index_of(feature)];
    if (std::ranges::any_of(clauses, [&](std::size_t clause) { return support[clause] == 1; })) continue;
    for (const std::size_t clause : clauses) --support[clause];
    ++free_features;
  }
  return free_features;
}

/// A quick test that spares a large model from listing `most` products only to give up.
bool plainly_more_than(std::size_t most, const Cnf& cnf, std::span<const FeatureId> features, ProductSearch& search) {
  constexpr int attempts = 4;
  Random random(default_seed);
  for (int attempt = 0; attempt < attempts; ++attempt) {
    if (count_free_features(cnf, features, *search.random_product(random)) >= std::bit_width(most)) return true;
  }
  return false;
}

}  // namespace

std::optional<Sample> distinct_products(const Cnf& cnf, std::span<const FeatureId> features, std::size_t most,
                                        const std::stop_token& stop) {
  ProductSearch search(cnf);
  const Configuration nothing(cnf.feature_count);
  std::optional<Configuration> product = search.find({}, {}, nothing);
  if (product && plainly_more_than(most, cnf, features, search)) return std::nullopt;

  Sample products;
  std::vector<Literal> path;
  std::vector<std::size_t> untried;  // depths at which the other value may lead to products too
  while (!stop.stop_requested()) {
    if (product) {
      if (products.size() == most) return std::nullopt;
      Propagator& propagator = search.propagator();
      propagator.reset();
      propagator.assume(path);
      while (path.size() < features.size()) {
        const Literal literal = product->literal(features[path.size()]);
        if (!propagator.holds(literal)) untried.push_back(path.size());
        propagator.assume(literal);
        path.push_back(literal);
      }
      products.push_back(std::move(*product));
    }
    if (untried.empty()) break;
    path.resize(untried.back() + 1);
    untried.pop_back();
    path.back() = !path.back();
    product = search.find(path, {}, nothing);
  }
  return products;
}

std::size_t most_listed_products(std::size_t feature_count) {
  constexpr std::size_t most_rows = std::size_t{1} << 20U;
  constexpr std::size_t most_cells = std::size_t{1} << 26U;
  return std::min(most_rows, most_cells / std::max<std::size_t>(feature_count, 1));
}

}  // namespace faultline::sampling
