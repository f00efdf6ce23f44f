#pragma once

#include "scanning/hypothesis.hpp"

namespace faultline::scanning {

/// The doubts about symbols that the objects of replays bear out. `broken` says, by unit, where there is no object.
std::vector<Hypothesis> find_link_faults(const Inquiry& inquiry, std::span<const Condition> broken);

}  // namespace faultline::scanning
