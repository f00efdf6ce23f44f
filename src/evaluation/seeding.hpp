#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "model/random.hpp"
#include "source/mutation/mutation.hpp"
#include "spectra/spectra.hpp"

namespace faultline::evaluation {

/// A mutation of one statement. Its position among the mutants is the number of its switch.
struct Mutant {
  std::size_t statement = 0;
  FileLine place;
  source::Mutation mutation;
};

/// Positions among the mutants.
using MutantSet = std::set<std::size_t>;

/// Up to `count`, each on another of the `eligible` statements. All lines are equally likely, and so is each kind of
/// mutation that a line allows.
std::vector<Mutant> choose_mutants(const std::filesystem::path& project, std::span<const Statement> statements,
                                   const Bits& eligible, std::size_t count, Random& random);

/// Rewrites the mutants' files in `copy` from those in `project`, with switches for the `present` ones. A file whose
/// text stays the same is not touched, so that no build tool compiles it again.
void write_switches(const std::filesystem::path& project, const std::filesystem::path& copy,
                    std::span<const Mutant> mutants, const MutantSet& present);

/// The mutants whose switches a compiler quotes under its errors.
MutantSet mutants_in_errors(std::string_view output);

}  // namespace faultline::evaluation
