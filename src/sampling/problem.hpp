#pragma once

#include <vector>

#include "logic/cnf.hpp"
#include "logic/reduced_model.hpp"
#include "sampling/t_wise.hpp"
#include "sampling/tuple.hpp"

namespace faultline::sampling {

/// The literals of one assignment to the variables of a problem, by their codes.
using Row = Bits;
using Rows = std::vector<Row>;

/// A covering problem without what makes no difference to it.
struct Problem {
  Cnf cnf;                  ///< has a solution; every variable counts as a feature
  std::size_t targets = 0;  ///< the interactions to cover are among so many first variables
  std::size_t strength = 0;
  Rows given;  ///< cover their interactions for free; they assign only the targets

  [[nodiscard]] std::size_t target_literals() const { return 2 * targets; }
  [[nodiscard]] std::size_t literals() const { return 2 * cnf.variable_count; }
  [[nodiscard]] bool is_target(Literal literal) const { return literal.code() < target_literals(); }
  /// How many sets of `size` literals of different targets there are.
  [[nodiscard]] double tuples(std::size_t size) const;
  /// The row's literals of targets, in ascending order.
  void list_targets(ConstWords row, std::vector<Literal>& list) const;
};

/// Visits every ascending tuple of one literal less than the strength, until `visit` returns false. Returns whether it
/// saw all.
template <typename Visit>
bool for_each_stem(const Problem& problem, const Visit& visit, Tuple stem = {}, std::size_t first_code = 0) {
  if (stem.size() + 1 == problem.strength) return visit(stem);
  for (std::size_t code = first_code; code < problem.target_literals(); ++code) {
    if (!for_each_stem(problem, visit, stem.with(Literal::from_code(code)), (code | 1U) + 1)) return false;
  }
  return true;
}

Row row_of(const Configuration& configuration);

/// Turns a goal into a problem with the same solutions. Fixed features are dropped and equivalent ones become one
/// target, except where a configuration that already covers, being no product, tells them apart.
class ProblemMapping {
 public:
  /// The clauses must have a solution.
  ProblemMapping(const Cnf& cnf, const Analysis& analysis, const SamplingGoal& goal);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] Sample expand(const Rows& rows) const;

 private:
  ReducedModel model_;
  std::vector<FeatureId> renamed_;  ///< the problem's variable for each of the reduced model
  Problem problem_;
};

}  // namespace faultline::sampling
