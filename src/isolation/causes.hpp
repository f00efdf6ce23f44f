#pragma once

#include "isolation/strategy.hpp"

namespace faultline::isolation {

/// Sets `cause` of each fault: numbers from 0, in the order of the faults. `implied` has, for each fault, the
/// literals of its interaction and those that follow from them.
void number_causes(std::span<Fault> faults, std::span<const Interaction> implied, const FeatureModel& model);

/// A short formula that holds where any of the interactions does, such as "CACHE && !(COMPRESS || CHECKSUM)".
/// It is "every configuration" if that is everywhere. There must be at least one interaction.
std::string joined_text(const FeatureModel& model, std::vector<Interaction> interactions);

/// Takes out a fault that has turned out to be another in other words. That one gets its symptoms and its runs.
void absorb_fault(std::vector<Fault>& faults, std::size_t part, std::size_t whole);

}  // namespace faultline::isolation
