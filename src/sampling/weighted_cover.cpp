// Keeps the scores of the local search up to date. Changing a cell of a row loses exactly the interactions that this
// row alone covers with it, so only interactions with no row or one row matter. Each change looks those up in the row
// matrix and adjusts the losses and the list of gaps. A move can then be rated without counting anything.
#include "sampling/weighted_cover.hpp"

namespace faultline::sampling {

WeightedCover::WeightedCover(const Problem& problem, const Rows& rows, const std::function<bool()>& keep_going)
    : problem_(&problem),
      matrix_(problem, rows),
      live_(matrix_.size(), true),
      losses_(problem.targets * matrix_.size() + Bits::word_bits),
      row_losses_(matrix_.size()),
      gaps_with_(problem.literals()) {
  for (std::size_t row = 0; row < problem.given.size(); ++row) live_.reset(row);
  matrix_.for_each_unique([this](const Tuple& interaction, std::size_t row) { credit(row, interaction, 1); },
                          keep_going, work_);
}

double WeightedCover::bytes_needed(const Problem& problem, std::size_t rows) {
  const std::size_t per_row = problem.targets * sizeof(Weight) + problem.literals() / 2;
  return static_cast<double>((problem.given.size() + rows) * per_row);
}

Rows WeightedCover::rows() const {
  Rows rows;
  live_.for_each([&](std::size_t row) {
    std::ranges::copy(matrix_.literals_of(row), rows.emplace_back(problem_->literals()).words().begin());
  });
  return rows;
}

std::size_t WeightedCover::cheapest_row() const {
  return std::ranges::min(live_.indexes(), {}, [this](std::size_t row) { return row_losses_[row]; });
}

std::uint64_t WeightedCover::gain(std::span<const Literal> new_literals, ConstWords literals) {
  std::uint64_t sum = 0;
  for (const Literal literal : new_literals) {
    for (const std::uint32_t gap : gaps_with_[literal.code()]) {
      if (gaps_[gap].interaction.is_in(literals)) sum += gaps_[gap].weight;
    }
    work_ += 2 + 6 * gaps_with_[literal.code()].size();
  }
  return sum;
}

void WeightedCover::credit(std::size_t row, const Tuple& interaction, std::int64_t weight) {
  for (const Literal literal : interaction) {
    losses_[index_of(literal.feature()) * matrix_.size() + row] += static_cast<Weight>(weight);
  }
  row_losses_[row] += weight;
  work_ += 20;
}

/// Visits (interaction, other row) for those that the literal, which the row lacks, forms with the row's literals and
/// that at most one row covers.
template <typename Visit>
void WeightedCover::for_each_rare(std::size_t row, Literal literal, const Visit& visit) {
  const ConstWords literals = matrix_.literals_of(row);
  if (problem_->strength == 1) {
    Bits alone(problem_->target_literals());
    alone.set(literal.code());
    for (const auto& rare : matrix_.rare_partners({}, alone.words(), 0, work_)) visit(Tuple().with(literal), rare.row);
    return;
  }
  if (problem_->strength > 2) problem_->list_targets(literals, row_literals_);
  Tuple start = Tuple().with(literal);
  for_each_extension(start, row_literals_, problem_->strength - 2, [&](const Tuple& stem) {
    const std::size_t first = stem.size() == 1 ? 0 : stem.back().code() + 1;
    Tuple interaction = stem;
    for (const RowMatrix::RarePartner& rare : matrix_.rare_partners(stem, literals, first, work_)) {
      interaction.push(rare.partner);
      visit(interaction, rare.row);
      interaction.pop();
    }
  });
}

void WeightedCover::take_out(std::size_t row, Literal literal) {
  matrix_.remove(row, literal);
  if (!problem_->is_target(literal)) return;
  for_each_rare(row, literal, [&](const Tuple& interaction, std::uint32_t other) {
    const Weight weight = weights_.of(interaction);
    if (other != RowMatrix::no_row) return credit(other, interaction, weight);
    credit(row, interaction, -std::int64_t{weight});
    open_gap(interaction, weight);
  });
}

void WeightedCover::put_in(std::size_t row, Literal literal) {
  if (problem_->is_target(literal)) {
    for_each_rare(row, literal, [&](const Tuple& interaction, std::uint32_t other) {
      if (other != RowMatrix::no_row) credit(other, interaction, -std::int64_t{weights_.of(interaction)});
    });
  }
  matrix_.add(row, literal);
  const std::vector<std::uint32_t>& gaps = gaps_with_[literal.code()];
  work_ += 6 * gaps.size();
  for (std::size_t at = gaps.size(); at-- > 0;) {
    const Gap& gap = gaps_[gaps[at]];
    if (!gap.interaction.is_in(matrix_.literals_of(row))) continue;
    credit(row, gap.interaction, gap.weight);
    close_gap(gaps[at]);
  }
}

// All old literals leave before a new one comes, so the row never has an interaction that no product has.
void WeightedCover::change(std::size_t row, std::span<const Literal> new_literals) {
  for (const Literal literal : new_literals) take_out(row, !literal);
  for (const Literal literal : new_literals) put_in(row, literal);
}

void WeightedCover::remove(std::size_t row) {
  std::vector<Literal> literals;
  problem_->list_targets(matrix_.literals_of(row), literals);
  for (const Literal literal : literals) take_out(row, literal);
  live_.reset(row);
}

void WeightedCover::open_gap(const Tuple& interaction, Weight weight) {
  for (const Literal literal : interaction)
    gaps_with_[literal.code()].push_back(static_cast<std::uint32_t>(gaps_.size()));
  gaps_.push_back({interaction, weight});
  work_ += 20;
}

void WeightedCover::close_gap(std::uint32_t gap) {
  if (gaps_[gap].weight > 1) weights_.set(gaps_[gap].interaction, gaps_[gap].weight);
  for (const Literal literal : gaps_[gap].interaction) {
    std::vector<std::uint32_t>& gaps = gaps_with_[literal.code()];
    *std::find(gaps.rbegin(), gaps.rend(), gap) = gaps.back();
    gaps.pop_back();
    work_ += 20 + gaps.size() / 4;
  }
  const auto last = static_cast<std::uint32_t>(gaps_.size() - 1);
  if (gap != last) {
    gaps_[gap] = gaps_[last];
    for (const Literal literal : gaps_[gap].interaction) {
      std::vector<std::uint32_t>& gaps = gaps_with_[literal.code()];
      *std::find(gaps.rbegin(), gaps.rend(), last) = gap;
    }
  }
  gaps_.pop_back();
}

}  // namespace faultline::sampling
