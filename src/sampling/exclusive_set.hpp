#pragma once

#include <functional>

#include "logic/propagator.hpp"
#include "model/random.hpp"
#include "sampling/row_matrix.hpp"

namespace faultline::sampling {

/// Interactions of which no product has two, so that every complete sample needs a row for each.
class ExclusiveSet {
 public:
  /// Starts greedily from a complete sample, as far as `keep_going` allows.
  ExclusiveSet(const Problem& problem, const Rows& rows, std::uint64_t seed, const std::function<bool()>& keep_going);

  /// Exchanges members in the hope of making room for more, for about so much work.
  void improve(std::uint64_t work);

  [[nodiscard]] std::size_t size() const { return largest_; }
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  std::vector<Tuple> find_candidates(const std::function<bool()>& keep_going);
  void restart();
  Tuple random_stem();
  std::optional<Literal> best_partner(const Tuple& stem);
  void offer(const Tuple& candidate, std::size_t most_evicted);
  /// The members that do not imply the opposite of one of the literals.
  [[nodiscard]] Bits maybe_compatible_with(const Tuple& literals) const;
  void admit(std::size_t slot, const Tuple& interaction);
  void evict(std::size_t slot);
  void mark_exclusions(std::size_t slot, bool value);

  const Problem* problem_;
  RowMatrix matrix_;
  Propagator propagator_;
  Random random_;
  std::vector<Tuple> candidates_;
  std::vector<Tuple> members_;  ///< by slot
  Bits taken_;                  ///< slots
  BitMatrix excluding_;         ///< for each literal of a target, the members that imply its opposite
  std::size_t largest_ = 0;
  std::size_t offers_without_growth_ = 0;  ///< offers since the set last grew
  std::uint64_t work_ = 0;
};

}  // namespace faultline::sampling
