#pragma once

#include "isolation/candidates.hpp"
#include "isolation/prior.hpp"

namespace faultline::isolation {

/// Draws `count` candidates, with repetition, each with the chance that the prior gives it. There must be one of at
/// most `most` literals.
std::vector<Interaction> draw_candidates(const Candidates& candidates, const Prior& prior,
                                         std::optional<std::size_t> most, std::size_t count, Random& random);

}  // namespace faultline::isolation
