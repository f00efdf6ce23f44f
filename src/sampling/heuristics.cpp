#include "sampling/heuristics.hpp"

#include <algorithm>
#include <set>

#include "logic/product_search.hpp"
#include "sampling/all_products.hpp"

namespace faultline::sampling {
namespace {

/// Collects products that differ in some of the features.
class DistinctRows {
 public:
  DistinctRows(const Cnf& cnf, std::span<const FeatureId> features) : mask_(cnf.feature_count) {
    for (const FeatureId feature : features) mask_.set(index_of(feature));
  }

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  void add(std::optional<Configuration> product) {
    if (product && seen_.insert(product->bits() & mask_).second) rows_.push_back(std::move(*product));
  }
  Sample take() { return std::move(rows_); }

 private:
  Bits mask_;
  std::set<Bits> seen_;
  Sample rows_;
};

std::vector<Literal> all_set_to(std::span<const FeatureId> features, bool selected) {
  std::vector<Literal> literals;
  for (const FeatureId feature : features) literals.emplace_back(feature, selected);
  return literals;
}

/// A product with the required literals, to whose fulfilled wishes no other can be added.
std::optional<Configuration> maximal_product(ProductSearch& search, std::vector<Literal> required,
                                             std::vector<Literal> wishes) {
  std::optional<Configuration> product = search.find(required, wishes, Configuration(search.feature_count()));
  while (product) {
    const auto unfulfilled = std::ranges::stable_partition(wishes, [&](Literal wish) { return product->has(wish); });
    required.insert(required.end(), wishes.begin(), unfulfilled.begin());
    wishes.erase(wishes.begin(), unfulfilled.begin());
    std::optional<Configuration> better = search.counterexample(required, negated(wishes));
    if (!better) break;
    product = std::move(better);
  }
  return product;
}

}  // namespace

Sample one_at_a_time(const Cnf& cnf, std::span<const FeatureId> features, bool selected, const std::stop_token& stop) {
  ProductSearch search(cnf);
  DistinctRows rows(cnf, features);
  const std::vector<Literal> wishes = all_set_to(features, !selected);
  for (const Literal wish : wishes) {
    if (!stop.stop_requested()) rows.add(maximal_product(search, {!wish}, wishes));
  }
  return rows.take();
}

Sample most_enabled_disabled(const Cnf& cnf, std::span<const FeatureId> features) {
  ProductSearch search(cnf);
  DistinctRows rows(cnf, features);
  for (const bool selected : {true, false}) rows.add(maximal_product(search, {}, all_set_to(features, selected)));
  return rows.take();
}

Sample random_products(const Cnf& cnf, std::span<const FeatureId> features, std::size_t count, std::uint64_t seed,
                       const std::stop_token& stop) {
  constexpr std::size_t attempts_per_row = 100;
  Random random(seed);
  // Where there are few products, chance would take long to meet the last of them.
  if (std::optional<Sample> products = distinct_products(cnf, features, 4 * count, stop)) {
    random.shuffle(*products);
    products->resize(std::min(count, products->size()));
    return *products;
  }
  ProductSearch search(cnf);
  DistinctRows rows(cnf, features);
  for (std::size_t attempt = 0; rows.size() < count && attempt < attempts_per_row * count; ++attempt) {
    if (stop.stop_requested()) break;
    rows.add(search.random_product(random));
  }
  return rows.take();
}

}  // namespace faultline::sampling
