#pragma once

#include "isolation/strategy.hpp"

namespace faultline::isolation {

inline constexpr std::size_t most_equivalents = 100;

/// Spells equivalent interactions of the reduced model out in the full model's features, each way in which that can
/// be done up to the limit. The first is the one to blame: concrete features before abstract ones, then selected
/// before deselected.
std::vector<Interaction> spell_out(std::span<const Interaction> reduced_interactions, const FeatureModel& model,
                                   const ReducedModel& reduced);

/// Sets the fault's interaction to the first spelling and its equivalents to the others.
void blame(Fault& fault, std::span<const Interaction> reduced_interactions, const FeatureModel& model,
           const ReducedModel& reduced);

}  // namespace faultline::isolation
