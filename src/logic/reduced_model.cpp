#include "logic/reduced_model.hpp"

#include <algorithm>
#include "model/distinct.hpp"

namespace faultline {

ReducedModel::ReducedModel(const Cnf& full, const Analysis& analysis)
    : classes_(analysis.equivalence_classes),
      reduced_(full.variable_count),
      fixed_(full.feature_count),
      cnf_{.feature_count = classes_.size(), .variable_count = classes_.size()} {
  for (const FeatureId feature : analysis.core) fixed_.set({feature, true});
  for (std::size_t index = 0; index < classes_.size(); ++index) {
    for (const Literal member : classes_[index]) {
      reduced_[index_of(member.feature())] = Literal(feature_at(index), member.selected());
    }
  }
  for (std::size_t auxiliary = full.feature_count; auxiliary < full.variable_count; ++auxiliary) {
    reduced_[auxiliary] = Literal(feature_at(cnf_.variable_count++), true);
  }

  for (const Clause& clause : full.clauses) {
    Interaction violation;
    bool always_holds = false;
    for (const Literal literal : clause) {
      if (const auto reduced = reduce(literal)) {
        violation.push_back(!*reduced);
      } else if (fixed_.has(literal)) {
        always_holds = true;
      }
    }
    if (!always_holds) cnf_.forbid(violation);
  }
  sort_distinct(cnf_.clauses);
}

std::optional<Literal> ReducedModel::reduce(Literal full) const {
  const std::optional<Literal>& selected = reduced_[index_of(full.feature())];
  return !selected || full.selected() ? selected : !*selected;
}

Interaction ReducedModel::reduce(const Interaction& full) const {
  Interaction literals;
  for (const Literal literal : full) {
    if (const std::optional<Literal> reduced = reduce(literal)) literals.push_back(*reduced);
  }
  sort_distinct(literals);
  return literals;
}

Configuration ReducedModel::reduce(const Configuration& full) const {
  Configuration reduced(size());
  for (std::size_t index = 0; index < size(); ++index) reduced.set({feature_at(index), full.has(classes_[index][0])});
  return reduced;
}

std::vector<Literal> ReducedModel::members(Literal reduced) const {
  const std::vector<Literal>& members = classes_[index_of(reduced.feature())];
  return reduced.selected() ? members : negated(members);
}

Configuration ReducedModel::expand(const Configuration& reduced) const {
  Configuration full = fixed_;
  for (std::size_t index = 0; index < size(); ++index) {
    for (const Literal member : classes_[index]) full.set(reduced.selects(feature_at(index)) ? member : !member);
  }
  return full;
}

}  // namespace faultline
