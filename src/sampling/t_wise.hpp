#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <stop_token>
#include <vector>

#include "logic/cnf.hpp"
#include "model/random.hpp"

namespace faultline::sampling {

struct SamplingGoal {
  /// How many features an interaction has, from 1. Above the number of features, it means all of them together.
  std::size_t strength = 2;
  /// Those to cover, each once.
  std::vector<FeatureId> features;
  /// Their interactions count as covered. They are not returned, and need not satisfy the clauses.
  Sample already_covering;
  /// Return no more rows than this, even if interactions stay uncovered.
  std::size_t most_rows = std::numeric_limits<std::size_t>::max();
};

struct SamplingProgress {
  std::size_t rows = 0;
  std::size_t lower_bound = 0;
  bool complete = false;  ///< false while the first sample grows
};

inline constexpr std::uint64_t unlimited_steps = std::numeric_limits<std::uint64_t>::max();

/// How hard to shrink the first sample. A step is a fixed amount of work, about a microsecond's, so that the same
/// effort gives the same sample on any machine and with any number of threads.
struct SamplingEffort {
  std::uint64_t seed = default_seed;
  /// In all. By default it grows with the number of interactions, from milliseconds to seconds.
  std::optional<std::uint64_t> steps;
  /// Give up when so many steps have not saved a row.
  std::uint64_t steps_per_row = unlimited_steps;
  /// In bytes. A goal that needs more is refused.
  std::uint64_t memory = std::uint64_t{8} << 30U;
  /// Asked often while shrinking, which it can end; the first sample is always finished.
  std::function<bool()> out_of_time;
  /// Ends all work, even on the first sample.
  std::stop_token stop;
  std::function<void(const SamplingProgress&)> progress;
  /// The most that shrinking uses; by default one for each processor.
  std::optional<std::size_t> threads;
};

struct TWiseSample {
  /// Products, each adding the most interactions to those before it.
  Sample rows;
  /// Proven: no fewer rows cover everything.
  std::size_t lower_bound = 0;
  /// False if `most_rows` or a stop left interactions uncovered.
  bool complete = true;
  /// If `most_rows` did: the rows that would have covered everything.
  Sample uncapped;
};

/// Products that cover every interaction that some product has. Clauses without a solution give no rows.
/// Throws UnfinishedError at once if the interactions cannot fit in memory, or are too many to go through.
TWiseSample sample_t_wise(const Cnf& cnf, const SamplingGoal& goal, const SamplingEffort& effort = {});

/// The `steps_per_row` with which shrinking spends less than it saves, if building and testing a row takes so long.
std::uint64_t steps_worth(double seconds_per_row);

}  // namespace faultline::sampling
