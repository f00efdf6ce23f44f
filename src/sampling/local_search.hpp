#pragma once

#include <optional>

#include "logic/propagator.hpp"
#include "sampling/weighted_cover.hpp"

namespace faultline::sampling {

/// Finds a product that has an interaction and is otherwise close to a row. It changes what propagation demands, and
/// satisfies each clause that this breaks by the literal that loses least. It may fail where a solver would not.
class RowRepair {
 public:
  explicit RowRepair(const Problem& problem);

  /// Sets the interaction for the following repairs. Returns what it implies.
  std::span<const Literal> set_interaction(const Tuple& interaction);
  /// Fails also if the row would lose more than `most_loss`.
  bool repair(const WeightedCover& cover, std::size_t row, std::uint64_t most_loss, Random& random);

  /// After a repair that succeeded: the literals that the row would gain, all that it would have, and its loss.
  [[nodiscard]] std::span<const Literal> new_literals() const { return new_literals_; }
  [[nodiscard]] ConstWords literals() const { return literals_; }
  [[nodiscard]] std::uint64_t loss() const { return loss_; }
  [[nodiscard]] std::uint64_t work() const { return work_; }

 private:
  void follow_trail(std::size_t from, const WeightedCover& cover, std::size_t row);
  bool satisfy(const Clause& clause, const WeightedCover& cover, std::size_t row, Random& random);
  [[nodiscard]] Weight loss_by(Literal literal, const WeightedCover& cover, std::size_t row) const;

  const Problem* problem_;
  Propagator propagator_;
  std::vector<std::vector<const Clause*>> clauses_with_;  ///< by literal; propagation takes care of binary ones
  std::size_t interaction_trail_ = 0;                     ///< the length of the trail with the interaction
  std::vector<Literal> new_literals_;
  std::vector<Word> literals_;
  std::uint64_t loss_ = 0;
  std::uint64_t work_ = 0;
};

/// Shrinks a complete sample: removes the row that covers least alone, and changes the others until nothing is missing.
class LocalSearch {
 public:
  /// What it does when no move is an improvement.
  struct StuckPolicy {
    double chance_to_raise = 1;   ///< of raising the weight of the interaction that it tried to cover
    double chance_to_worsen = 0;  ///< of making the best move, although it loses more than it gains
  };

  LocalSearch(const Problem& problem, WeightedCover cover);

  /// Goes on for about so much work, or until the sample has as few rows as `lower_bound`, which is not 0.
  void run(std::uint64_t work, std::size_t lower_bound);
  void set_policy(StuckPolicy policy, std::uint64_t seed) {
    policy_ = policy;
    random_ = Random(seed);
  }

  /// The smallest complete sample so far.
  [[nodiscard]] const Rows& best() const { return best_; }
  [[nodiscard]] std::uint64_t work() const { return work_ + cover_.work() + repair_.work(); }

 private:
  struct Change {
    std::size_t row = 0;
    std::uint64_t move = 0;
  };

  struct Choice {
    std::size_t row = 0;
    std::int64_t score = 0;  ///< the weight gained, less that lost
  };

  void move();
  std::optional<Choice> best_choice(const Tuple& interaction);
  void rank_rows(std::span<const Literal> implied);
  [[nodiscard]] bool is_tabu(std::size_t row, std::span<const Literal> new_literals) const;

  const Problem* problem_;
  WeightedCover cover_;
  RowRepair repair_;
  StuckPolicy policy_;
  Random random_{default_seed};
  Rows best_;
  std::vector<Change> last_changes_;  ///< by variable
  std::uint64_t moves_ = 0;
  std::uint64_t work_ = 0;
  std::vector<Weight> estimates_;
  std::vector<std::uint64_t> ranked_;
  std::vector<Literal> chosen_;
};

}  // namespace faultline::sampling
