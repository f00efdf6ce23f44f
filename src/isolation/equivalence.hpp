#pragma once

#include "isolation/candidates.hpp"
#include "isolation/strategy.hpp"
#include "logic/product_search.hpp"

namespace faultline::isolation {

/// A product with all of `domain` that contains one candidate but not another. Nothing proves that the candidates,
/// of up to `most` literals if given, all hold in the same products.
std::optional<Configuration> separate(ProductSearch& search, const Candidates& candidates,
                                      std::optional<std::size_t> most, const std::vector<Literal>& domain);

/// The smallest interactions that hold in the same products of `domain` as `guess`, a candidate; at most `limit`.
std::vector<Interaction> smallest_equivalents(ProductSearch& search, Candidates candidates, const Interaction& guess,
                                              const std::vector<Literal>& domain, std::size_t limit);

/// The common literals that all products with the `premises` have.
Bits implied_features(ProductSearch& search, const Candidates& candidates, const std::vector<Literal>& premises);

inline constexpr std::size_t most_equivalents = 100;

/// Spells equivalent interactions of the reduced model out in the full model's features, each way in which that can
/// be done up to the limit. The first is the one to blame: concrete features before abstract ones, then selected
/// before deselected.
std::vector<Interaction> spell_out(std::span<const Interaction> reduced_interactions, const FeatureModel& model,
                                   const ReducedModel& reduced);

/// Sets the fault's interaction to the first spelling and its equivalents to the others.
void name_interaction(Fault& fault, std::span<const Interaction> reduced_interactions, const FeatureModel& model,
                      const ReducedModel& reduced);

}  // namespace faultline::isolation
