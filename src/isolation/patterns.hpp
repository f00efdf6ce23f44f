#pragma once

#include "isolation/grouping.hpp"

namespace faultline::isolation {

/// The failures that contain the most striking interaction: one that no clear trial has, and more failures than chance
/// would give to any interaction of its size. None if there is no such interaction.
Trials failures_with_a_pattern(const Trials& failing, const Trials& clear);

}  // namespace faultline::isolation
