// Takes a row out of a complete sample, and changes the other rows until they cover what it alone had. A move picks a
// missing interaction and puts it into the row where that loses least, as in CAmpactor (Zhao et al., 2023). Unlike
// there, a row that the change makes invalid is repaired rather than skipped. An interaction also gains weight while it
// is missing, so those that are hard to place are kept once placed, and the easy ones are moved instead.
#include "sampling/local_search.hpp"

#include "sampling/vector_loops.hpp"

namespace faultline::sampling {

RowRepair::RowRepair(const Problem& problem)
    : problem_(&problem),
      propagator_(problem.cnf),
      clauses_with_(problem.literals()),
      literals_(words_for(problem.literals())) {
  for (const Clause& clause : problem.cnf.clauses) {
    if (clause.size() <= 2) continue;
    for (const Literal literal : clause) clauses_with_[literal.code()].push_back(&clause);
  }
}

std::span<const Literal> RowRepair::set_interaction(const Tuple& interaction) {
  propagator_.reset();
  propagator_.assume(interaction);
  interaction_trail_ = propagator_.trail().size();
  work_ += 15 * interaction_trail_;
  return propagator_.trail();
}

Weight RowRepair::loss_by(Literal literal, const WeightedCover& cover, std::size_t row) const {
  return problem_->is_target(literal) ? cover.losses(literal.feature())[row] : 0;
}

void RowRepair::follow_trail(std::size_t from, const WeightedCover& cover, std::size_t row) {
  const auto forced = propagator_.trail().subspan(from);
  work_ += (from == 0 ? 3 : 15) * forced.size();
  for (const Literal literal : forced) {
    if (has(literals_, literal)) continue;
    set_bit(literals_, literal.code());
    clear_bit(literals_, (!literal).code());
    new_literals_.push_back(literal);
    loss_ += loss_by(literal, cover, row);
  }
}

bool RowRepair::satisfy(const Clause& clause, const WeightedCover& cover, std::size_t row, Random& random) {
  const std::size_t before = propagator_.trail().size();
  std::optional<Literal> cheapest;
  std::uint64_t least = UINT64_MAX;
  for (const Literal literal : clause) {
    if (!propagator_.is_open(literal)) continue;
    const std::uint64_t cost = (std::uint64_t{loss_by(literal, cover, row)} << 32U) + (random.next() >> 32U);
    if (cost >= least) continue;
    least = cost;
    cheapest = literal;
  }
  work_ += 6 * clause.size();
  if (!cheapest || !(propagator_.assume(*cheapest) || propagator_.assume(!*cheapest))) return false;
  follow_trail(before, cover, row);
  return true;
}

bool RowRepair::repair(const WeightedCover& cover, std::size_t row, std::uint64_t most_loss, Random& random) {
  propagator_.undo(interaction_trail_);
  std::ranges::copy(cover.matrix().literals_of(row), literals_.begin());
  work_ += 30 + literals_.size() / 4;
  new_literals_.clear();
  loss_ = 0;
  follow_trail(0, cover, row);
  const auto holds = [this](Literal literal) {
    work_ += 2;
    return has(literals_, literal);
  };
  // Satisfying a clause adds to the list.
  for (std::size_t next = 0; next < new_literals_.size(); ++next) {  // NOLINT(modernize-loop-convert)
    for (const Clause* clause : clauses_with_[(!new_literals_[next]).code()]) {
      while (std::ranges::none_of(*clause, holds)) {
        if (loss_ > most_loss || !satisfy(*clause, cover, row, random)) return false;
      }
    }
  }
  return true;
}

LocalSearch::LocalSearch(const Problem& problem, WeightedCover cover)
    : problem_(&problem),
      cover_(std::move(cover)),
      repair_(problem),
      best_(cover_.rows()),
      last_changes_(problem.cnf.variable_count),
      estimates_(words_for(cover_.matrix().size()) * Bits::word_bits) {}

void LocalSearch::run(std::uint64_t work, std::size_t lower_bound) {
  const std::uint64_t end = this->work() + work;
  while (best_.size() > lower_bound && this->work() < end) {
    cover_.gaps().empty() ? cover_.remove(cover_.cheapest_row()) : move();
    if (cover_.gaps().empty()) {
      best_ = cover_.rows();
      work_ += best_.size() * (50 + problem_->literals() / 100);
    }
  }
}

/// Lists the rows by what they lose through the implied literals alone.
void LocalSearch::rank_rows(std::span<const Literal> implied) {
  std::ranges::fill(estimates_, 0);
  for (const Literal literal : implied) {
    if (!problem_->is_target(literal)) continue;
    const ConstWords rows = cover_.matrix().rows_with(!literal);
    add_members(rows, cover_.losses(literal.feature()), estimates_);
    work_ += 10 + 5 * rows.size();
  }
  // Each entry is the estimate above the row's number, which is scrambled for the sorting to settle ties by chance.
  ranked_.clear();
  const std::uint64_t salt = random_.next() >> 40U;
  cover_.live_rows().for_each(
      [&](std::size_t row) { ranked_.push_back((std::uint64_t{estimates_[row]} << 32U) + (row ^ salt)); });
  constexpr std::size_t tries = 8;
  const auto end = ranked_.begin() + static_cast<std::ptrdiff_t>(std::min(tries, ranked_.size()));
  std::partial_sort(ranked_.begin(), end, ranked_.end());
  work_ += 100 + 4 * ranked_.size();
  ranked_.erase(end, ranked_.end());
  for (std::uint64_t& entry : ranked_) entry ^= salt;
}

bool LocalSearch::is_tabu(std::size_t row, std::span<const Literal> new_literals) const {
  constexpr std::uint64_t tenure = 3;
  return std::ranges::any_of(new_literals, [&](Literal literal) {
    const Change& last = last_changes_[index_of(literal.feature())];
    return last.row == row && last.move + tenure >= moves_;
  });
}

/// Leaves the literals that the row would gain in `chosen_`.
std::optional<LocalSearch::Choice> LocalSearch::best_choice(const Tuple& interaction) {
  rank_rows(repair_.set_interaction(interaction));
  std::optional<Choice> best;
  std::int64_t most_gain = 0;
  for (const std::uint64_t entry : ranked_) {
    const std::size_t row = entry & UINT32_MAX;
    // A row is given up once it would have to gain twice as much as any other in order to win.
    const std::uint64_t most_loss = best ? 2 * most_gain - best->score : UINT64_MAX;
    if (entry >> 32U > most_loss) break;
    if (!repair_.repair(cover_, row, most_loss, random_) || is_tabu(row, repair_.new_literals())) continue;
    const auto gain = static_cast<std::int64_t>(cover_.gain(repair_.new_literals(), repair_.literals()));
    most_gain = std::max(most_gain, gain);
    const std::int64_t score = gain - static_cast<std::int64_t>(repair_.loss());
    if (best && score <= best->score) continue;
    best = {row, score};
    chosen_.assign(repair_.new_literals().begin(), repair_.new_literals().end());
  }
  return best;
}

void LocalSearch::move() {
  ++moves_;
  const std::size_t gap = random_.below(cover_.gaps().size());
  const std::optional<Choice> choice = best_choice(cover_.gaps()[gap].interaction);
  if ((!choice || choice->score <= 0) && random_.chance(policy_.chance_to_raise)) cover_.raise_weight(gap);
  if (!choice || (choice->score < 0 && !random_.chance(policy_.chance_to_worsen))) return;
  for (const Literal literal : chosen_) last_changes_[index_of(literal.feature())] = {choice->row, moves_};
  cover_.change(choice->row, chosen_);
}

}  // namespace faultline::sampling
