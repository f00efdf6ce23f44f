#pragma once

#include <filesystem>
#include <functional>
#include <stop_token>

#include "execution/run.hpp"
#include "hunt/pruning.hpp"
#include "hunt/shard.hpp"
#include "model/random.hpp"
#include "reduction/budget.hpp"
#include "reduction/order.hpp"
#include "support/error.hpp"

namespace faultline {

/// Tells the user how a hunt goes. Calls come from several threads, but one at a time.
struct HuntProgress {
  /// A new stage, such as "Testing a sample of 12 configurations".
  std::function<void(const std::string&)> stage = [](const std::string&) {};
  /// A run has ended: its number, and what it came to.
  std::function<void(std::size_t, const std::string&)> run = [](std::size_t, const std::string&) {};
  /// So many steps of a batch are done, out of so many. Each batch starts with none done.
  std::function<void(std::size_t, std::size_t)> advance = [](std::size_t, std::size_t) {};
  Warn warn = [](const Notice&) {};
};

struct HuntOptions {
  std::size_t strength = 2;
  std::size_t jobs = 1;
  bool on_slurm = false;
  std::filesystem::path state;  ///< empty for the default
  bool fresh = false;           ///< forget the verdicts of earlier hunts on the same sources
  std::uint64_t seed = default_seed;
  std::stop_token stop;
  HuntProgress progress;

  bool fail_fast = false;
  std::optional<reduction::Budget> budget;
  std::optional<reduction::OrderMethod> order;
  bool skip_repeats = false;  ///< leave out entries identical to one that passed
  std::optional<Shard> shard;
  Pruning pruning;

  /// Whether a sample's tests run in one order across its products, and not suite by suite.
  [[nodiscard]] bool orders_tests() const { return !on_slurm && (fail_fast || budget || order || skip_repeats); }
};

}  // namespace faultline
