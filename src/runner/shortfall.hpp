#pragma once

#include <optional>
#include <span>

#include "store/run.hpp"

namespace faultline::runner {

enum class StopCause { interrupt, budget, failure };

/// What a hunt planned and did not do.
struct Shortfall {
  std::optional<StopCause> stopped_by;
  std::size_t configurations = 0;  ///< with a build or tests left
  std::size_t unbuilt = 0;         ///< of those
  std::size_t tests = 0;           ///< an estimate while some are unbuilt

  /// Tests were left although the hunt went on to its end.
  [[nodiscard]] bool only_repeats() const { return !stopped_by && configurations > 0; }
};

/// What the runs have left to do. One that has not listed its tests counts as having the mean of those that have.
Shortfall shortfall_of(std::span<const store::Run> runs, std::span<const store::Run> more = {});

}  // namespace faultline::runner
