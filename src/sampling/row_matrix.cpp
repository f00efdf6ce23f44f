#include "sampling/row_matrix.hpp"

#include "sampling/vector_loops.hpp"

namespace faultline::sampling {

RowMatrix::RowMatrix(const Problem& problem, const Rows& rows)
    : problem_(&problem),
      size_(problem.given.size() + rows.size()),
      literals_(size_, problem.literals()),
      rows_(problem.target_literals(), size_),
      selected_(words_for(size_)),
      once_(words_for(problem.target_literals())),
      twice_(once_.size()) {
  std::size_t index = 0;
  for (const Rows* part : {&problem.given, &rows}) {
    for (const Row& row : *part) {
      row.for_each([&](std::size_t code) { add(index, Literal::from_code(code)); });
      ++index;
    }
  }
}

void RowMatrix::add(std::size_t row, Literal literal) {
  set_bit(literals_[row], literal.code());
  if (problem_->is_target(literal)) set_bit(rows_[literal.code()], row);
}

void RowMatrix::remove(std::size_t row, Literal literal) {
  clear_bit(literals_[row], literal.code());
  if (problem_->is_target(literal)) clear_bit(rows_[literal.code()], row);
}

void RowMatrix::select_rows(const Tuple& stem) {
  for (std::size_t at = 0; at < selected_.size(); ++at) {
    Word word = (at + 1) * Bits::word_bits <= size_ ? ~Word{0} : bit_at(size_) - 1;
    for (const Literal literal : stem) word &= rows_[literal.code()][at];
    selected_[at] = word;
  }
}

/// Tallies the selected rows as long as that is cheaper than looking up each partner that is not yet in `settled`.
/// Returns whether it came through all.
bool RowMatrix::tally_rows(std::size_t first_word, Words settled, std::uint64_t& work) {
  constexpr std::size_t batch_size = 24;
  const Words once = Words(once_).subspan(first_word);
  const Words twice = Words(twice_).subspan(first_word);
  const std::size_t row_cost = 2 + once.size() / 3;
  const std::size_t lookup_cost = 4 + selected_.size() / 3;
  std::size_t left = 0;
  for (const Word word : selected_) left += std::popcount(word);
  std::array<const Word*, batch_size> batch;
  std::size_t filled = 0;
  for (std::size_t at = 0; at < selected_.size(); ++at) {
    for (Word word = selected_[at]; word != 0; word &= word - 1) {
      batch[filled++] = literals_[at * Bits::word_bits + std::countr_zero(word)].data() + first_word;
      if (--left != 0 && filled < batch_size) continue;
      tally(once, twice, {batch.data(), filled});
      work += filled * row_cost;
      filled = 0;
      if (left == 0) return true;
      const std::size_t doubtful = settled.size() * Bits::word_bits - count_common(settled, settled);
      if (doubtful * lookup_cost < left * row_cost) return false;
    }
  }
  return true;
}

/// Counts, up to two, the selected rows with the literal.
std::size_t RowMatrix::find_selected_rows(Literal literal, std::uint32_t& first, std::uint64_t& work) const {
  const ConstWords rows = rows_with(literal);
  std::size_t count = 0;
  std::size_t at = 0;
  for (; at < rows.size() && count < 2; ++at) {
    const Word both = rows[at] & selected_[at];
    if (both == 0) continue;
    count += std::popcount(both);
    first = static_cast<std::uint32_t>(at * Bits::word_bits + std::countr_zero(both));
  }
  work += 6 + at / 2;
  return count;
}

std::span<const RowMatrix::RarePartner> RowMatrix::rare_partners(const Tuple& stem, ConstWords partners,
                                                                 std::size_t first, std::uint64_t& work) {
  rare_.clear();
  const std::size_t end = problem_->target_literals();
  if (first >= end) return rare_;
  const std::size_t first_word = first / Bits::word_bits;
  // What is not asked for counts as seen twice.
  for (std::size_t at = first_word; at < once_.size(); ++at) {
    once_[at] = 0;
    twice_[at] = ~partners[at];
  }
  twice_[first_word] |= bit_at(first) - 1;
  if (end % Bits::word_bits != 0) twice_.back() |= ~(bit_at(end) - 1);

  select_rows(stem);
  const bool all_tallied = tally_rows(first_word, Words(twice_).subspan(first_word), work);
  work += 30 + once_.size() + selected_.size();
  for (std::size_t at = first_word; at < twice_.size(); ++at) {
    for (Word word = ~twice_[at]; word != 0; word &= word - 1) {
      RarePartner rare{Literal::from_code(at * Bits::word_bits + std::countr_zero(word))};
      const bool uncovered = all_tallied && !has(once_, rare.partner);
      if (uncovered || find_selected_rows(rare.partner, rare.row, work) < 2) rare_.push_back(rare);
    }
  }
  return rare_;
}

ConstWords RowMatrix::new_partners(const Tuple& stem, std::uint64_t& work) {
  std::ranges::fill(once_, 0);
  const std::size_t end = problem_->target_literals();
  if (end % Bits::word_bits != 0) once_.back() = ~(bit_at(end) - 1);
  select_rows(stem);
  if (!tally_rows(0, once_, work)) {
    std::uint32_t row = no_row;
    for (std::size_t code = 0; code < end; ++code) {
      if (!test_bit(once_, code) && find_selected_rows(Literal::from_code(code), row, work) > 0) set_bit(once_, code);
    }
  }
  if (end % Bits::word_bits != 0) once_.back() &= bit_at(end) - 1;
  for (std::size_t row = 0; row < problem_->given.size(); ++row) {
    if (test_bit(selected_, row)) remove_common(once_, literals_[row]);
  }
  for (const Literal literal : stem) clear_bit(once_, literal.code());
  return once_;
}

}  // namespace faultline::sampling
