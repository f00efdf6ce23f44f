#pragma once

#include <optional>
#include <span>
#include <vector>

#include "model/bits.hpp"
#include "model/literal.hpp"

namespace faultline::localization {

struct RankedStatement {
  std::size_t statement = 0;
  double score = 0;
  std::size_t rank = 0;  ///< how many score at least as high: a statement comes last among its ties
};

/// Best first; ties in the order of the statements.
using Ranking = std::vector<RankedStatement>;

Ranking rank_statements(std::span<const double> scores, const Bits& ranked);

/// Lowers the scores outside `isolated`, in their order, until all lie below those inside.
void put_first(std::vector<double>& scores, const Bits& isolated);

/// The Rank of the best-placed bug; nothing if none is ranked.
std::optional<std::size_t> best_rank(const Ranking& ranking, const Bits& buggy);

/// Rank as a percentage of all statements of all products.
double exam(std::size_t rank, std::size_t statement_count);

/// The share of the ranks that are at most `x`.
double hit_at(std::span<const std::size_t> ranks, std::size_t x);

/// What a ranking rests on besides the spectra.
struct Evidence {
  bool sources = false;
  bool stack = false;
  Interaction interaction;  ///< empty if none was used, or several were
};

struct Scored {
  std::vector<double> scores;  ///< by statement
  Evidence evidence;
};

}  // namespace faultline::localization
