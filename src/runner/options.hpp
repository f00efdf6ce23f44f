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

  bool builds_only = false;       ///< no test is run, and no verdict of one is looked at
  bool trees_are_reused = false;  ///< as the executor says
  bool fail_fast = false;
  std::optional<reduction::Budget> budget;
  std::optional<reduction::OrderMethod> order;
  bool skip_repeats = false;  ///< leave out entries identical to one that passed

  /// Whether a sample's tests run in one order across its products, and not suite by suite.
  /// That takes a tree for each product, so where only time counts, reusing trees goes first.
  [[nodiscard]] bool orders_tests() const {
    const bool counts_tests = budget && budget->unit != reduction::Budget::Unit::seconds;
    return !on_slurm && !builds_only &&
           (order || skip_repeats || counts_tests || ((fail_fast || budget) && !trees_are_reused));
  }
};

}  // namespace faultline::runner
