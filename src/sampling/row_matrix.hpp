#pragma once

#include <array>

#include "sampling/problem.hpp"

namespace faultline::sampling {

/// The rows of a sample, the problem's given ones first, stored both ways round: the literals of each row, and the
/// rows of each literal. It finds the interactions that at most one row covers without a counter for each interaction,
/// so that its size does not grow with the strength.
class RowMatrix {
 public:
  static constexpr std::uint32_t no_row = UINT32_MAX;

  /// A literal that completes a stem to an interaction of one row, or of none.
  struct RarePartner {
    Literal partner;
    std::uint32_t row = no_row;
  };

  RowMatrix(const Problem& problem, const Rows& rows);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] ConstWords literals_of(std::size_t row) const { return literals_[row]; }
  /// For the literal of a target.
  [[nodiscard]] ConstWords rows_with(Literal literal) const { return rows_[literal.code()]; }

  void add(std::size_t row, Literal literal);
  void remove(std::size_t row, Literal literal);

  /// The members of `partners`, from the code `first` on, that at most one row has together with the stem. The
  /// result lasts until the next call. Adds the effort, in about nanoseconds, to `work`.
  std::span<const RarePartner> rare_partners(const Tuple& stem, ConstWords partners, std::size_t first,
                                             std::uint64_t& work);

  /// Visits (interaction, row) for every ascending interaction that a single row covers, unless that row is given.
  /// Ends early once `keep_going`, which is asked often, says no; returns whether it saw all.
  template <typename Visit, typename GoOn>
  bool for_each_unique(const Visit& visit, const GoOn& keep_going, std::uint64_t& work) {
    const Bits everything(problem_->target_literals(), true);
    return for_each_stem(*problem_, [&](const Tuple& stem) {
      const std::size_t first = stem.size() == 0 ? 0 : (stem.back().code() | 1U) + 1;
      for (const RarePartner& rare : rare_partners(stem, everything.words(), first, work)) {
        if (rare.row != no_row && rare.row >= problem_->given.size()) visit(stem.with(rare.partner), rare.row);
      }
      return keep_going();
    });
  }

  /// The literals that some row has together with the stem, but no given row. They last until the next call.
  ConstWords new_partners(const Tuple& stem, std::uint64_t& work);

 private:
  void select_rows(const Tuple& stem);
  bool tally_rows(std::size_t first_word, Words settled, std::uint64_t& work);
  std::size_t find_selected_rows(Literal literal, std::uint32_t& first, std::uint64_t& work) const;

  const Problem* problem_;
  std::size_t size_;
  BitMatrix literals_;
  BitMatrix rows_;
  std::vector<Word> selected_;  ///< the rows with the current stem
  std::vector<Word> once_;
  std::vector<Word> twice_;
  std::vector<RarePartner> rare_;
};

}  // namespace faultline::sampling
