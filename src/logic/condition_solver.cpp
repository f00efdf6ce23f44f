#include "logic/condition_solver.hpp"

#include <algorithm>
#include <array>

namespace faultline {

ConditionSolver::ConditionSolver(const Cnf& cnf) : cnf_(cnf), solver_(cnf), leaning_(cnf.feature_count) { prepare(); }

void ConditionSolver::forget_old_questions() {
  // Encoding a node again costs about as much as assigning it in this many solutions.
  constexpr std::size_t cost_of_encoding = 15;
  constexpr std::size_t fewest_nodes = 500;
  assignments_ += nodes_.size();
  if (nodes_.size() < fewest_nodes || assignments_ < cost_of_encoding * (nodes_.size() + cnf_.clauses.size())) return;
  solver_ = Solver(cnf_);
  prepare();
}

void ConditionSolver::prepare() {
  assignments_ = 0;
  solver_.prefer(leaning_);
  const Literal truth = solver_.new_variable();
  solver_.add(std::array{truth});
  nodes_ = {{0, !truth}, {1, truth}};
}

Literal ConditionSolver::encoded(ProductSet::Node node) {
  if (const auto known = nodes_.find(node.id); known != nodes_.end()) return known->second;
  const Literal selected(feature_at(node.level()), true);
  const ProductSet::Node low = node.child(false);
  const ProductSet::Node high = node.child(true);
  if (low.is_leaf() && high.is_leaf()) return high.id == 1 ? selected : !selected;
  const Literal otherwise = encoded(low);
  const Literal then = encoded(high);
  const Literal holds = solver_.new_variable();
  solver_.prefer(!holds);
  solver_.add(std::array{!holds, !selected, then});
  solver_.add(std::array{!holds, selected, otherwise});
  return nodes_[node.id] = holds;
}

bool ConditionSolver::is_possible(Condition condition) {
  constexpr std::size_t most_recent = 64;
  if (condition.is_never()) return false;
  const auto [answer, is_new] = possible_.try_emplace(condition, true);
  const auto has_it = [&](const Configuration& product) { return condition.holds_in(product); };
  if (!is_new || std::ranges::any_of(recent_, has_it)) return answer->second;
  forget_old_questions();
  answer->second = solver_.solve(std::array{encoded(condition.root())});
  if (answer->second && recent_.size() == most_recent) recent_.erase(recent_.begin());
  if (answer->second) recent_.push_back(solver_.configuration());
  return answer->second;
}

std::optional<Configuration> ConditionSolver::find(std::span<const Condition> all, const Configuration& leaning) {
  forget_old_questions();
  if (leaning != leaning_) solver_.prefer(leaning_ = leaning);
  std::vector<Literal> assumptions;
  for (const Condition condition : all) {
    if (condition.is_never()) return std::nullopt;
    assumptions.push_back(encoded(condition.root()));
  }
  return solver_.solve(assumptions) ? std::optional(solver_.configuration()) : std::nullopt;
}

Interaction ConditionSolver::term_at(Condition condition, const Configuration& product) {
  // The path through the diagram is enough by itself, and the model may make parts of it needless.
  Interaction term;
  for (ProductSet::Node node = condition.root(); !node.is_leaf(); node = node.child(term.back().selected()))
    term.push_back(product.literal(feature_at(node.level())));
  return shortened(std::move(term), condition);
}

Interaction ConditionSolver::shortened(Interaction term, Condition condition) {
  forget_old_questions();
  const Literal outside = encoded((~condition).root());
  for (std::size_t at = 0; at < term.size();) {
    Interaction fewer = term;
    fewer[at] = outside;
    if (solver_.solve(fewer)) {
      ++at;
    } else {
      term.erase(term.begin() + static_cast<std::ptrdiff_t>(at));
    }
  }
  return term;
}

void ConditionSolver::extend_terms(Condition condition, std::span<const Condition> within,
                                   std::vector<Interaction>& terms, std::size_t most) {
  const auto uncovered = [&](std::size_t skipped) {
    std::vector<Condition> all(within.begin(), within.end());
    all.push_back(condition);
    for (std::size_t at = 0; at < terms.size(); ++at) {
      if (at != skipped) all.push_back(~Condition::of(terms[at]));
    }
    return all;
  };
  const std::size_t given = terms.size();
  while (terms.size() < most) {
    const std::optional<Configuration> product = find(uncovered(terms.size()), leaning_);
    if (!product) break;
    terms.push_back(term_at(condition, *product));
  }
  // A later term may have made an earlier one needless.
  for (std::size_t at = terms.size(); at-- > given;) {
    std::vector<Condition> alone = uncovered(at);
    alone.push_back(Condition::of(terms[at]));
    if (!find(alone, leaning_)) terms.erase(terms.begin() + static_cast<std::ptrdiff_t>(at));
  }
}

}  // namespace faultline
