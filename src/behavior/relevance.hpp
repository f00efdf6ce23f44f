#pragma once

#include <vector>

#include "logic/product_space.hpp"
#include "model/random.hpp"
#include "model/transition_system.hpp"

namespace faultline::behavior {

/// Sums of risks and numbers of sequences grow exponentially with the length. This type reaches 1e4932.
using RiskSum = long double;

/// What share of the production a set of products makes up.
class Relevance {
 public:
  /// The space must outlive this and have a product. Amounts must be for products and have a positive sum.
  /// Throws InputError for probabilities that the model does not allow.
  Relevance(const ProductSpace& space, const Production& production);

  /// The products that are made at all.
  [[nodiscard]] const ProductSet& produced() const { return produced_; }
  /// Between 0 and 1, for a set that holds only products.
  [[nodiscard]] RiskSum of(const ProductSet& set) const { return mass(set) / whole_; }
  /// A product, each as often as it is made.
  [[nodiscard]] Configuration draw(Random& random) const;
  /// A member of a set that is not empty: the one made most, where amounts say so.
  [[nodiscard]] Configuration typical(const ProductSet& set) const;

 private:
  void fit(const std::vector<Production::Probability>& wanted);
  [[nodiscard]] RiskSum mass(const ProductSet& set) const;
  [[nodiscard]] RiskSum chance(ProductSet::Node node) const;
  [[nodiscard]] RiskSum& cached_mass(ProductSet::Node node) const;
  void clear_cache() const;

  const ProductSpace* space_;
  std::vector<Production::Amount> amounts_;  ///< largest first
  /// Without amounts, a product's mass is its probability when each feature is selected independently with this chance.
  std::vector<RiskSum> feature_chances_;
  ProductSet produced_;
  RiskSum whole_ = 1;
  mutable std::vector<RiskSum> masses_;  ///< by node; negative where not yet known
  mutable std::vector<int> known_;
  mutable std::size_t epoch_ = 0;
};

}  // namespace faultline::behavior
