#pragma once

#include <cstddef>
#include <vector>

#include "spectra/spectra.hpp"

namespace faultline::false_pass {

/// Tests that execute the same statements. Products repeat their tests, so there are far fewer of these than runs.
struct Behaviour {
  const StatementSet* covers = nullptr;
  std::size_t size = 0;  ///< of `covers`
  std::size_t runs = 0;
};

/// The distinct behaviours of a version's tests. It points into the spectra.
struct Behaviours {
  explicit Behaviours(const Spectra& spectra);

  std::vector<Behaviour> all;
  /// By product and test: an index into `all`.
  std::vector<std::vector<std::size_t>> of_test;
  /// By behaviour: how many failed runs have it, and how many passed runs of failing products.
  std::vector<std::size_t> failed_runs;
  std::vector<std::size_t> passed_runs_in_failing;
  /// Those with a failed run that executes something, with their statements as bitmaps.
  std::vector<std::size_t> failing;
  std::vector<Bits> failing_bits;
  /// What any failed test executes.
  Bits suspicious;
};

/// "Strictly more than 0.8", CLAP's one threshold of similarity, without rounding.
constexpr bool is_most_of(std::size_t part, std::size_t whole) { return 5 * part > 4 * whole; }

}  // namespace faultline::false_pass
