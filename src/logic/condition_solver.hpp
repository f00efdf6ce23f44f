#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "logic/cnf.hpp"
#include "logic/condition.hpp"
#include "logic/solver.hpp"

namespace faultline {

/// Answers questions about conditions among the valid products. The model stays in clauses, since its own decision
/// diagram may be far too large.
class ConditionSolver {
 public:
  explicit ConditionSolver(const Cnf& cnf);

  [[nodiscard]] std::size_t feature_count() const { return leaning_.size(); }
  /// Whether some product has it.
  bool is_possible(Condition condition);
  /// A product with all the conditions, which is otherwise much like `leaning`.
  std::optional<Configuration> find(std::span<const Condition> all, const Configuration& leaning);
  std::optional<Configuration> find(Condition one, const Configuration& leaning) { return find({&one, 1}, leaning); }

  /// Literals of `product`, which has the condition, that are enough for it in any product. None can be left out.
  Interaction term_at(Condition condition, const Configuration& product);
  /// The same from a term that is enough for the condition.
  Interaction shortened(Interaction term, Condition condition);
  /// Adds such terms until they cover the products that have the condition and all of `within`, or there are `most`.
  void extend_terms(Condition condition, std::span<const Condition> within, std::vector<Interaction>& terms,
                    std::size_t most);

 private:
  /// A variable that implies the node.
  Literal encoded(ProductSet::Node node);
  /// Every solution must give a value to each node that was ever encoded, so the solver is replaced now and then.
  void forget_old_questions();
  void prepare();

  Cnf cnf_;
  Solver solver_;
  std::size_t assignments_ = 0;  ///< the nodes that this solver has had, summed over its questions
  Configuration leaning_;
  std::unordered_map<int, Literal> nodes_;
  std::map<Condition, bool> possible_;
  std::vector<Configuration> recent_;  ///< products, one of which often answers the next question
};

}  // namespace faultline
