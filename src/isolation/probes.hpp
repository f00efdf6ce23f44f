#pragma once

#include "isolation/search_state.hpp"

namespace faultline::isolation {

/// A product with the suspect at this position and others, if they are all assumed to mask each other. Nothing else
/// says that such a product fails, and it shows which of them comes first.
std::optional<Configuration> probe_overlap(SearchState& state, std::size_t position);

/// A product with the suspect and no other that has its symptom, unless it has failed in one. Failures from two faults
/// can pass for a third that lies across them, and only such a product tells.
std::optional<Configuration> probe_alone(SearchState& state, const Suspect& suspect);

/// A configuration that showed the suspect, with all known faults taken out, to see what they hid. Each literal of
/// the suspect gets its turn to be the one taken out, as the hidden fault may share the others.
std::optional<Configuration> probe_behind(SearchState& state, const Suspect& suspect);

/// A product with all literals of the suspect but one, and otherwise unlike those tested. Code that breaks under
/// A && B often breaks under A && C too, and a sample need not have that.
std::optional<Configuration> probe_beside(SearchState& state, const Suspect& suspect);

}  // namespace faultline::isolation
