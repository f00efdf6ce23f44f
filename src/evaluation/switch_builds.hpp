#pragma once

#include <span>

#include "evaluation/measured_build.hpp"
#include "source/mutation/mutant_switches.hpp"

namespace faultline::evaluation {

/// Writes the mutants into the project's copy and builds every product once more. Returns those that all products
/// can be built with; the others are taken out again.
MutantSet build_with_switches(ProjectCopy& project, std::span<MeasuredBuild> builds, std::span<const Mutant> mutants,
                              std::size_t jobs);

}  // namespace faultline::evaluation
