#pragma once

#include "scanning/hypothesis.hpp"

namespace faultline::scanning {

/// The doubts about symbols that the objects of replays bear out. `broken` says, by unit, where there is no object.
/// One that they bear out only at times gives `unexplained` a product, and is isolated once a build has shown it.
std::vector<Hypothesis> find_link_faults(const Inquiry& inquiry, std::span<const Condition> broken,
                                         std::map<std::string, Configuration>& unexplained);

}  // namespace faultline::scanning
