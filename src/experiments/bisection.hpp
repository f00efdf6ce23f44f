#pragma once

#include "experiments/mixtures.hpp"

namespace faultline::experiments {

/// Zeller's ddmin. `is_enough` holds for all of `count` items; returns fewer, in order, for which it still does. If
/// `may_go_on` lets it finish, none of them can be left out.
std::vector<std::size_t> fewest_needed(std::size_t count,
                                       const std::function<bool(const std::vector<std::size_t>&)>& is_enough,
                                       const std::function<bool()>& may_go_on);

/// Few parts with which the test passes, first by files, then by functions, and then by lines. Empty if no mixture
/// passes. One that does not build decides nothing. `executed` are the lines that the failing test runs.
std::vector<Part> bisect(Lab& lab, const Mixtures& mixtures, const std::function<bool()>& test_passes,
                         const std::set<FileLine>& executed, const std::function<bool()>& may_go_on);

}  // namespace faultline::experiments
