// Makes a small set of products that covers every possible interaction of t features. The steps are: drop the features
// that make no difference (problem.cpp), cover everything greedily (first_sample.cpp), take rows out by local search
// while a lower bound rises to meet them (shrinking.cpp), and put the rows that add most first (row_order.cpp). Each
// step after the greedy one starts and ends with a complete sample, so the effort can be cut short and still give a
// valid answer.
//
// Words used throughout: a row is a product in the sample; a target is a feature whose interactions are to be covered;
// a stem is an interaction less one literal, and a partner is a literal that completes it.
#include "sampling/t_wise.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sampling/all_products.hpp"
#include "sampling/first_sample.hpp"
#include "sampling/open_table.hpp"
#include "sampling/problem.hpp"
#include "sampling/row_order.hpp"
#include "sampling/shrinking.hpp"
#include "support/error.hpp"

namespace faultline::sampling {
namespace {

constexpr std::string_view smaller_goals =
    "lower the strength (-t), cover fewer features (--cover leaves), or take a "
    "sample that promises no coverage (--method random --max N)";

std::string in_gibibytes(double bytes) { return fmt::format("{:.3g} GiB", bytes / 0x1p30); }

void require_room(const Problem& problem, std::uint64_t memory) {
  const double bytes = OpenTable::bytes_needed(problem);
  if (bytes > static_cast<double>(memory)) {
    throw UnfinishedError(
        fmt::format("strength {} makes up to {:.2g} interactions, which need {} of memory; there are {}",
                    problem.strength, problem.tuples(problem.strength), in_gibibytes(bytes),
                    in_gibibytes(static_cast<double>(memory))),
        std::string(smaller_goals));
  }
  // A high strength on few features can fit in memory and still take hours.
  constexpr double most_stems = 1e8;
  if (problem.strength > Tuple::capacity || problem.tuples(problem.strength - 1) > most_stems) {
    throw UnfinishedError(
        fmt::format("strength {} makes up to {:.2g} interactions, too many to go through", problem.strength,
                    problem.tuples(problem.strength)),
        "lower the strength (-t), or list all configurations (--method all), which covers every strength");
  }
}

Rows first_rows(const Rows& rows, std::size_t most) {
  return {rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(std::min(most, rows.size()))};
}

/// When an interaction takes in every target, each needs a row of its own.
TWiseSample sample_exhaustively(const ProblemMapping& mapping, std::size_t most_rows, const std::stop_token& stop) {
  const Problem& problem = mapping.problem();
  std::vector<FeatureId> targets;
  targets.reserve(problem.targets);
  for (std::size_t target = 0; target < problem.targets; ++target) targets.push_back(feature_at(target));
  const std::size_t most = most_listed_products(problem.cnf.variable_count);
  const std::optional<Sample> products = distinct_products(problem.cnf, targets, most, stop);
  if (!products) {
    throw UnfinishedError(fmt::format("covering all features together takes more than {} configurations", most),
                          std::string(smaller_goals));
  }
  const std::set<Row> given(problem.given.begin(), problem.given.end());
  Rows rows;
  for (const Configuration& product : *products) {
    Row interaction = row_of(product);
    interaction.resize(problem.target_literals());
    if (!given.contains(interaction)) rows.push_back(row_of(product));
  }
  const bool finished = !stop.stop_requested();
  TWiseSample sample{mapping.expand(first_rows(rows, most_rows)), rows.size(), finished && rows.size() <= most_rows};
  if (finished && !sample.complete) sample.uncapped = mapping.expand(rows);
  return sample;
}

/// Up to `most` rows, the most telling first. Shrinking spreads the interactions evenly, so if not all of its rows
/// fit, those of the greedy sample often cover more.
OrderedRows select_rows(const Problem& problem, const Rows& greedy, const Rows& shrunk, std::size_t most) {
  if (!can_order(problem, shrunk.size())) {
    const bool fits = shrunk.size() <= most;
    return {.rows = first_rows(fits ? shrunk : greedy, most), .complete = fits};
  }
  OrderedRows ordered = order_by_gain(problem, shrunk, most);
  if (ordered.complete || shrunk.size() == greedy.size()) return ordered;
  OrderedRows rival = order_by_gain(problem, greedy, most);
  return rival.covered > ordered.covered ? rival : ordered;
}

TWiseSample sample_greedily(const ProblemMapping& mapping, std::size_t most_rows, const SamplingEffort& effort) {
  Problem problem = mapping.problem();
  require_room(problem, effort.memory);
  const FirstSample first = first_sample(problem, effort);
  if (!first.complete || first.rows.empty()) {
    return {.rows = mapping.expand(first_rows(first.rows, most_rows)), .complete = first.complete};
  }
  problem.cnf.clauses.insert(problem.cnf.clauses.end(), first.learnt_clauses.begin(), first.learnt_clauses.end());
  const BoundedRows shrunk = shrink(problem, first.rows, most_rows, effort);
  const OrderedRows selected = select_rows(problem, first.rows, shrunk.rows, most_rows);
  TWiseSample sample{mapping.expand(selected.rows), shrunk.lower_bound, selected.complete};
  if (!sample.complete) sample.uncapped = mapping.expand(shrunk.rows);
  return sample;
}

}  // namespace

TWiseSample sample_t_wise(const Cnf& cnf, const SamplingGoal& goal, const SamplingEffort& effort) {
  const Analysis analysis = analyze(cnf);
  if (analysis.is_void) return {};
  const ProblemMapping mapping(cnf, analysis, goal);
  const Problem& problem = mapping.problem();
  if (problem.strength == problem.targets) return sample_exhaustively(mapping, goal.most_rows, effort.stop);
  return sample_greedily(mapping, goal.most_rows, effort);
}

std::uint64_t steps_worth(double seconds_per_row) {
  // The last attempt always fails, so each may cost only a part of what a row does.
  constexpr double steps_per_second = 1e6;
  constexpr double share = 0.25;
  constexpr double year = 3e7;
  return static_cast<std::uint64_t>(std::clamp(seconds_per_row, 0.0, year) * share * steps_per_second);
}

}  // namespace faultline::sampling
