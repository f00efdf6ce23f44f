#pragma once

#include <optional>
#include <stop_token>

#include "model/random.hpp"
#include "reduction/budget.hpp"
#include "reduction/order.hpp"
#include "runner/progress.hpp"

namespace faultline::runner {

/// How runs are carried out, whichever they are.
struct RunOptions {
  std::size_t jobs = 1;
  bool on_slurm = false;
  bool fresh = false;  ///< forget the verdicts of earlier hunts on the same sources
  std::uint64_t seed = default_seed;
  std::stop_token stop;
  Progress progress;

  bool builds_only = false;  ///< no test is run, and no verdict of one is looked at
  bool fail_fast = false;
  std::optional<reduction::Budget> budget;
  std::optional<reduction::OrderMethod> order;
  bool skip_repeats = false;  ///< leave out entries identical to one that passed

  /// Whether a sample's tests run in one order across its products, and not suite by suite.
  [[nodiscard]] bool orders_tests() const { return !on_slurm && !builds_only && (fail_fast || budget || order || skip_repeats); }
};

}  // namespace faultline::runner
