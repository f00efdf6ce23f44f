#pragma once

#include "experiments/schemata.hpp"
#include "experiments/suspects.hpp"

namespace faultline::experiments {

/// The sites on lines that failing tests execute, in the order of the text. Of very many, the most suspect.
std::vector<Probe> choose_probes(const Suspects& suspects);

/// At those sites and in the macros that they use: up to `most`, the likeliest to undo the fault first.
std::vector<Mutant> choose_mutants(const Suspects& suspects, std::span<const Probe> probes, std::size_t most);

/// Up to a common term, the logarithm of the chance that the mutant undoes the fault.
double promise_of(const Suspects& suspects, const Mutant& mutant);

}  // namespace faultline::experiments
