#pragma once

#include <cstdint>

#include "localization/locate.hpp"

namespace faultline::hunt {

/// Which passes to leave out before lines are ranked, since they may have run the bug.
struct Pruning {
  bool false_passing = false;  ///< CLAP: the products that the audit suspects
  bool coincidental = false;   ///< CLUE: the tests that execute nearly what a failed one does
};

struct Pruned {
  std::size_t products = 0;
  std::size_t tests = 0;  ///< apart from those of the products
};

/// Spectra that cannot be audited keep their products. `slicer_of` may be empty.
Pruned prune(Spectra& spectra, Pruning pruning, const localization::SlicerOf& slicer_of, std::uint64_t seed);

}  // namespace faultline::hunt
