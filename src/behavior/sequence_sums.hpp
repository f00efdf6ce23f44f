#pragma once

#include <optional>

#include "behavior/behavior.hpp"

// Sums over all valid sequences, length by length: sequences in the same position are counted together.
namespace faultline::behavior {

inline constexpr std::size_t most_positions = 3'000'000;

/// The total coverage, by sets of products. Nothing if that takes more positions than the limit, or is heading there.
std::optional<RiskSum> total_by_sets(const Behavior& behavior, const Horizon& horizon,
                                     std::size_t position_limit = most_positions);

/// How many action sequences of at most k steps some product can run. Nothing if there are too many positions.
std::optional<RiskSum> count_sequences(const Behavior& behavior, std::size_t k);

}  // namespace faultline::behavior
