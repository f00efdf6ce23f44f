#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "model/random.hpp"
#include "sampling/row_matrix.hpp"
#include "sampling/tuple.hpp"

namespace faultline::sampling {

using Weight = std::uint32_t;

/// How much each interaction matters to the local search: one, until it is raised. This is an open-addressed table of
/// hashes, as most look-ups miss and the search copies it whole. Two interactions with one hash would merely share
/// a weight.
class Weights {
 public:
  [[nodiscard]] Weight of(const Tuple& interaction) const { return slots_[find(hash(interaction))].weight; }

  void set(const Tuple& interaction, Weight weight) {
    const std::uint64_t key = hash(interaction);
    Slot& slot = slots_[find(key)];
    used_ += slot.key == 0 ? 1 : 0;
    slot = {key, weight};
    if (2 * used_ > slots_.size()) grow();
  }

 private:
  struct Slot {
    std::uint64_t key = 0;
    Weight weight = 1;
  };

  /// The same for any order of the literals, and never 0.
  static std::uint64_t hash(const Tuple& interaction) {
    std::uint64_t sum = 0;
    for (const Literal literal : interaction) sum += Random(literal.code()).next();
    return sum | (std::uint64_t{1} << 63U);
  }

  [[nodiscard]] std::size_t find(std::uint64_t key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = key & mask;
    while (slots_[at].key != 0 && slots_[at].key != key) at = (at + 1) & mask;
    return at;
  }

  void grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    for (const Slot& slot : old) {
      if (slot.key != 0) slots_[find(slot.key)] = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(256);
  std::size_t used_ = 0;
};

/// A sample under change. It knows which interactions it has lost, and what each cell is worth: the weight of the
/// interactions that no other row covers. Rows keep their numbers, which start after those of the given rows.
class WeightedCover {
 public:
  struct Gap {
    Tuple interaction;
    Weight weight = 1;
  };

  /// The rows must cover everything. If `keep_going` says no, the object is of no use.
  WeightedCover(const Problem& problem, const Rows& rows, const std::function<bool()>& keep_going);
  static double bytes_needed(const Problem& problem, std::size_t rows);

  /// The rows that are neither given nor removed.
  [[nodiscard]] const Bits& live_rows() const { return live_; }
  [[nodiscard]] const RowMatrix& matrix() const { return matrix_; }
  [[nodiscard]] Rows rows() const;
  [[nodiscard]] std::span<const Gap> gaps() const { return gaps_; }
  /// The effort so far, in about nanoseconds.
  [[nodiscard]] std::uint64_t work() const { return work_; }

  /// By row: what it loses if the target changes there. A whole word's worth of rows past the last may be read.
  [[nodiscard]] const Weight* losses(FeatureId target) const { return &losses_[index_of(target) * matrix_.size()]; }
  [[nodiscard]] std::size_t cheapest_row() const;
  /// The weight of the gaps that a row closes, which has just gained `new_literals` and now has `literals`.
  [[nodiscard]] std::uint64_t gain(std::span<const Literal> new_literals, ConstWords literals);

  /// The row takes the literals, which it lacks, and must then be a product.
  void change(std::size_t row, std::span<const Literal> new_literals);
  void remove(std::size_t row);
  void raise_weight(std::size_t gap) { ++gaps_[gap].weight; }

 private:
  template <typename Visit>
  void for_each_rare(std::size_t row, Literal literal, const Visit& visit);
  void take_out(std::size_t row, Literal literal);
  void put_in(std::size_t row, Literal literal);
  void credit(std::size_t row, const Tuple& interaction, std::int64_t weight);
  void open_gap(const Tuple& interaction, Weight weight);
  void close_gap(std::uint32_t gap);

  const Problem* problem_;
  RowMatrix matrix_;
  Bits live_;
  std::vector<Weight> losses_;
  std::vector<std::int64_t> row_losses_;
  Weights weights_;
  std::vector<Gap> gaps_;
  std::vector<std::vector<std::uint32_t>> gaps_with_;  ///< by literal
  std::vector<Literal> row_literals_;
  std::uint64_t work_ = 0;
};

}  // namespace faultline::sampling
