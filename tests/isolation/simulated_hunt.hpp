#pragma once

#include "isolation/rounds.hpp"

namespace faultline::testing {

/// Builds a product, and runs the tests wanted.
using RunProduct = std::function<isolation::Observation(const Configuration&, const isolation::TestSelection&)>;

struct SimulatedHunt {
  std::vector<isolation::Observation> runs;
  isolation::Conclusion conclusion;
  bool complete = false;  ///< false if it was given up after 600 runs
};

/// Tests a pairwise sample, isolates its failures, and samples again around the faults until no pair is left.
SimulatedHunt simulate_hunt(const FeatureModel& model, const RunProduct& run, std::uint64_t seed, std::size_t jobs = 1);

}  // namespace faultline::testing
