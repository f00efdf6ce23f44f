#pragma once

#include "hunt/commands/black_box.hpp"
#include "hunt/findings/findings.hpp"

// Results for people: the answer first, then the evidence, then the next step.
namespace faultline::report {

std::string hunt_summary(const FeatureModel& model, const hunt::HuntResult& result);
std::string isolation_summary(const FeatureModel& model, const hunt::BlackBoxResult& result);

/// The last lines of a hunt's summary, which hold no text of the user's.
std::string hunt_totals(const FeatureModel& model, const hunt::HuntResult& result);

/// The line of UVL that excludes the interaction, such as "A & B => C".
std::string constraint_against(const FeatureModel& model, const Interaction& interaction);

}  // namespace faultline::report
