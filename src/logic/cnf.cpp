#include "logic/cnf.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <utility>
#include "model/distinct.hpp"
#include "support/error.hpp"

namespace faultline {
namespace {

using Kind = Formula::Kind;

/// Up to this size an alternative group is excluded pair by pair, which propagates in one step and needs no
/// variables; above it the quadratic number of clauses costs more.
constexpr std::size_t largest_pairwise_group = 100;

/// A bound on a group takes two variables for each of its features and each count up to the bound.
constexpr std::size_t largest_counter = 100'000;

/// A formula or its negation, seen without copying it.
struct Signed {
  const Formula* formula;
  bool positive;
};

Signed without_negations(Signed term) {
  while (term.formula->kind == Kind::negation) term = {term.formula->operands.data(), !term.positive};
  return term;
}

bool is_junction(Signed term, bool conjunction) {
  const Kind kind = term.formula->kind;
  if (kind == Kind::conjunction) return term.positive == conjunction;
  return (kind == Kind::disjunction || kind == Kind::implication) && term.positive != conjunction;
}

/// Collects the operands of a nest of conjunctions, or of disjunctions, pushing negations inwards.
void flatten(Signed term, bool conjunction, std::vector<Signed>& operands) {
  term = without_negations(term);
  if (!is_junction(term, conjunction)) {
    operands.push_back(term);
    return;
  }
  for (const Formula& operand : term.formula->operands) {
    const bool premise = term.formula->kind == Kind::implication && &operand == term.formula->operands.data();
    flatten({&operand, term.positive != premise}, conjunction, operands);
  }
}

/// Sorts the clause; one that always holds is left out.
void add_clause(Cnf& cnf, Clause clause) {
  sort_distinct(clause);
  if (std::ranges::adjacent_find(clause, {}, &Literal::feature) == clause.end()) {
    cnf.clauses.push_back(std::move(clause));
  }
}

Literal define_any(Cnf& cnf, Clause operands) {
  if (operands.size() == 1) return operands.front();
  const Literal result(feature_at(cnf.variable_count++), true);
  for (const Literal operand : operands) add_clause(cnf, {!operand, result});
  operands.push_back(!result);
  add_clause(cnf, std::move(operands));
  return result;
}

Literal define_both(Cnf& cnf, Literal a, Literal b) { return !define_any(cnf, {!a, !b}); }

Literal define_term(Cnf& cnf, Signed term) {
  term = without_negations(term);
  const Formula& formula = *term.formula;
  if (formula.kind == Kind::feature) return {formula.feature, term.positive};
  if (formula.kind == Kind::equivalence) {
    const Literal left = define_term(cnf, {&formula.operands.front(), term.positive});
    const Literal right = define_term(cnf, {&formula.operands.back(), true});
    return define_any(cnf, {define_both(cnf, left, right), define_both(cnf, !left, !right)});
  }
  if (is_junction(term, true)) return !define_term(cnf, {term.formula, !term.positive});
  std::vector<Signed> operands;
  flatten(term, false, operands);
  Clause literals;
  for (const Signed operand : operands) literals.push_back(define_term(cnf, operand));
  return define_any(cnf, std::move(literals));
}

/// Requires `term` wherever no literal of `unless` holds. One conjunction inside a clause is multiplied out, which
/// keeps the common A => B & C free of variables; any further one gets a variable.
void require_term(Cnf& cnf, Signed term, const Clause& unless) {
  constexpr std::size_t longest_repeated_clause = 16;
  std::vector<Signed> conjuncts;
  flatten(term, true, conjuncts);
  for (const Signed conjunct : conjuncts) {
    std::vector<Signed> disjuncts;
    flatten(conjunct, false, disjuncts);
    Clause clause = unless;
    if (disjuncts.size() == 1 && disjuncts[0].formula->kind == Kind::equivalence) {
      const Literal left = define_term(cnf, {&disjuncts[0].formula->operands.front(), disjuncts[0].positive});
      const Literal right = define_term(cnf, {&disjuncts[0].formula->operands.back(), true});
      for (const Clause& direction : {Clause{!left, right}, Clause{left, !right}}) {
        clause = unless;
        clause.insert(clause.end(), direction.begin(), direction.end());
        add_clause(cnf, clause);
      }
      continue;
    }
    const Signed* multiplied = nullptr;
    const bool short_enough = unless.size() + disjuncts.size() <= longest_repeated_clause;
    for (const Signed& disjunct : disjuncts) {
      if (multiplied == nullptr && short_enough && is_junction(disjunct, true)) {
        multiplied = &disjunct;
      } else {
        clause.push_back(define_term(cnf, disjunct));
      }
    }
    multiplied == nullptr ? add_clause(cnf, std::move(clause)) : require_term(cnf, *multiplied, clause);
  }
}

/// A sequential counter: element k of the result holds exactly when more than k of the literals do.
std::vector<Literal> count_up_to(Cnf& cnf, const Clause& literals, std::size_t limit) {
  std::vector<Literal> more_than;
  for (const Literal literal : literals) {
    std::vector<Literal> next;
    for (std::size_t k = 0; k <= more_than.size() && k < limit; ++k) {
      const Literal raised = k == 0 ? literal : define_both(cnf, more_than[k - 1], literal);
      next.push_back(k < more_than.size() ? define_any(cnf, {more_than[k], raised}) : raised);
    }
    more_than = std::move(next);
  }
  return more_than;
}

void require_at_most_one(Cnf& cnf, const Clause& literals) {
  if (literals.size() <= largest_pairwise_group) {
    for (std::size_t second = 1; second < literals.size(); ++second) {
      for (std::size_t first = 0; first < second; ++first) add_clause(cnf, {!literals[first], !literals[second]});
    }
    return;
  }
  // At most one in each block, and at most one block.
  constexpr std::size_t block_size = 10;
  Clause blocks;
  for (std::size_t start = 0; start < literals.size(); start += block_size) {
    const Clause block(literals.data() + start, literals.data() + std::min(start + block_size, literals.size()));
    require_at_most_one(cnf, block);
    blocks.push_back(define_any(cnf, block));
  }
  require_at_most_one(cnf, blocks);
}

}  // namespace

void Cnf::require(const Formula& formula) { require_term(*this, {&formula, true}, {}); }

void Cnf::require(const Group& group) {
  const Literal parent(group.parent, true);
  Clause children;
  for (const FeatureId child : group.children) children.emplace_back(child, true);
  for (const Literal child : children) add_clause(*this, {!child, parent});

  if (group.least > std::min(group.most, children.size())) {
    add_clause(*this, {!parent});
  } else if (group.least == children.size()) {
    for (const Literal child : children) add_clause(*this, {!parent, child});
  } else if (group.least == 1) {
    Clause some = children;
    some.push_back(!parent);
    add_clause(*this, std::move(some));
  } else if (group.least > 1) {
    add_clause(*this, {!parent, count_up_to(*this, children, group.least).back()});
  }

  if (group.most >= children.size()) return;
  if (group.most == 1) {
    require_at_most_one(*this, children);
  } else {
    add_clause(*this, {!count_up_to(*this, children, group.most + 1).back()});
  }
}

void Cnf::forbid(std::span<const Literal> interaction) { add_clause(*this, negated(interaction)); }

Cnf encode(const FeatureModel& model) {
  Cnf cnf{.feature_count = model.size(), .variable_count = model.size()};
  if (model.root) cnf.clauses.push_back({Literal(*model.root, true)});
  for (const Group& group : model.groups) {
    const std::size_t size = group.children.size();
    const std::size_t counted = (group.least > 1 && group.least < size ? group.least : 0) +
                                (group.most > 1 && group.most < size ? group.most : 0);
    if (size * counted > largest_counter) {
      throw InputError({.file = model.file, .line = group.line},
                       fmt::format("the group's size times its bounds is above the limit of {}", largest_counter),
                       "lower the bounds, or divide the group");
    }
    cnf.require(group);
  }
  for (const Constraint& constraint : model.constraints) cnf.require(constraint.formula);
  return cnf;
}

Clause negated(std::span<const Literal> interaction) {
  Clause clause;
  clause.reserve(interaction.size());
  for (const Literal literal : interaction) clause.push_back(!literal);
  return clause;
}

}  // namespace faultline
