#include "localization/ranking.hpp"

#include <algorithm>
#include <cmath>

namespace faultline::localization {

Ranking rank_statements(std::span<const double> scores, const Bits& ranked) {
  Ranking ranking;
  ranking.reserve(ranked.count());
  ranked.for_each([&](std::size_t statement) { ranking.push_back({statement, scores[statement]}); });
  std::ranges::stable_sort(ranking, std::greater(), &RankedStatement::score);
  for (std::size_t count = ranking.size(); count > 0; --count) {
    const bool tied = count < ranking.size() && ranking[count].score == ranking[count - 1].score;
    ranking[count - 1].rank = tied ? ranking[count].rank : count;
  }
  return ranking;
}

void put_first(std::vector<double>& scores, const Bits& isolated) {
  if (!isolated.any()) return;
  const auto [lowest, highest] = std::ranges::minmax(scores);
  const double drop = std::ceil(highest - lowest) + 1;
  (~isolated).for_each([&](std::size_t statement) { scores[statement] -= drop; });
}

std::optional<std::size_t> best_rank(const Ranking& ranking, const Bits& buggy) {
  for (const RankedStatement& entry : ranking) {
    if (buggy.test(entry.statement)) return entry.rank;
  }
  return std::nullopt;
}

double exam(std::size_t rank, std::size_t statement_count) {
  return 100 * static_cast<double>(rank) / static_cast<double>(statement_count);
}

double hit_at(std::span<const std::size_t> ranks, std::size_t x) {
  const auto hits = std::ranges::count_if(ranks, [x](std::size_t rank) { return rank <= x; });
  return ranks.empty() ? 0 : static_cast<double>(hits) / static_cast<double>(ranks.size());
}

}  // namespace faultline::localization
