#pragma once

#include <cstdint>
#include <vector>

#include "behavior/behavior.hpp"

// The syntactic criteria: which parts of the system a suite visits, whatever their risk.
namespace faultline::behavior {

enum class Criterion : std::uint8_t { states, transitions, pairs, paths };

/// Parts of a transition system.
struct Parts {
  /// None of them.
  explicit Parts(const Behavior& behavior);

  Bits states;
  Bits transitions;
  /// For each transition, those that follow it, by their place in `Behavior::leaving` of its target.
  std::vector<Bits> pairs;

  /// Paths are not parts: TestedPrefixes counts those.
  [[nodiscard]] std::size_t count(Criterion criterion) const;
  /// How many the system has.
  [[nodiscard]] std::size_t capacity(Criterion criterion) const;
};

/// What some product can reach.
Parts feasible_parts(const Behavior& behavior);

/// What a product that can run a whole test may pass on the way. Where an action or a silent step has several
/// outcomes, all count. The horizon plays no part.
Parts covered_parts(const Behavior& behavior, const Suite& suite);

}  // namespace faultline::behavior
