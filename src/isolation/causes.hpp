#pragma once

#include "isolation/strategy.hpp"

namespace faultline::isolation {

/// Sets `cause` of each fault: numbers from 0, in the order of the faults. `implied` has, for each fault, the
/// literals of its interaction and those that follow from them.
void number_causes(std::span<Fault> faults, std::span<const Interaction> implied, const FeatureModel& model);

/// A short formula that holds where any of the interactions does, such as "CACHE && !(COMPRESS || CHECKSUM)".
/// It is "every configuration" if that is everywhere. There must be at least one interaction.
std::string joined_text(const FeatureModel& model, std::vector<Interaction> interactions);

}  // namespace faultline::isolation
