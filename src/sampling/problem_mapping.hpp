#pragma once

#include "logic/reduced_model.hpp"
#include "sampling/problem.hpp"
#include "sampling/t_wise.hpp"

namespace faultline::sampling {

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
