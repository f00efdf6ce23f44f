// Orders the rows of a sample so that each adds the most new interactions, which makes any first part of it a good
// sample too. This is Minoux's lazy greedy method: a row's gain only falls as others are chosen, so its last known gain
// is an upper bound, and only the rows at the top of the queue need to be rated again.
#include "sampling/row_order.hpp"

#include <cmath>
#include <queue>
#include <tuple>

#include "sampling/open_table.hpp"
#include "sampling/row_matrix.hpp"

namespace faultline::sampling {
namespace {

constexpr std::uint64_t work_limit = 400'000'000;

struct RatedRow {
  std::uint64_t gain = UINT64_MAX;
  std::size_t row = 0;

  bool operator<(const RatedRow& other) const { return std::tie(gain, other.row) < std::tie(other.gain, row); }
};

OpenTable interactions_of(const Problem& problem, const Rows& rows) {
  OpenTable table(problem);
  RowMatrix matrix(problem, rows);
  std::uint64_t work = 0;
  for_each_stem(problem, [&](const Tuple& stem) {
    table.open(stem, matrix.new_partners(stem, work));
    return true;
  });
  return table;
}

}  // namespace

bool can_order(const Problem& problem, std::size_t rows) {
  const double table_words = OpenTable::bytes_needed(problem) / sizeof(Word);
  const double words_per_row = std::ldexp(table_words, 1 - static_cast<int>(problem.strength));
  return words_per_row * static_cast<double>(rows) <= 2 * work_limit;
}

OrderedRows order_by_gain(const Problem& problem, const Rows& rows, std::size_t most) {
  most = std::min(most, rows.size());
  OpenTable table = interactions_of(problem, rows);
  std::priority_queue<RatedRow> waiting;
  for (std::size_t row = 0; row < rows.size(); ++row) waiting.push({.row = row});

  OrderedRows ordered;
  std::uint64_t work = 0;
  while (ordered.rows.size() < most) {
    // The first rows matter most, and get the largest shares.
    const std::uint64_t share = (work_limit - std::min(work, work_limit)) / (8 + ordered.rows.size());
    const std::uint64_t limit = work + share;
    std::priority_queue<RatedRow> fresh;
    do {
      const std::size_t row = waiting.top().row;
      waiting.pop();
      fresh.push({table.count_in(rows[row], work), row});
    } while (!waiting.empty() && fresh.top() < waiting.top() && work < limit);

    const RatedRow best = fresh.top();
    for (fresh.pop(); !fresh.empty(); fresh.pop()) waiting.push(fresh.top());
    if (best.gain == 0) {
      most = std::min(most, ordered.rows.size() + waiting.size());
      continue;
    }
    table.close_all_in(rows[best.row]);
    ordered.rows.push_back(rows[best.row]);
    ordered.covered += best.gain;
  }
  ordered.complete = !table.fullest_stem();
  return ordered;
}

}  // namespace faultline::sampling
