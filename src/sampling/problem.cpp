// Reduces a request to the features that matter for covering. A feature with the same value in every product is covered
// by any row, and features that are always equal are covered together. The number of interactions grows with the t-th
// power of the features, so dropping these saves much, and the rows are expanded again at the end.
#include "sampling/problem.hpp"

#include <set>

namespace faultline::sampling {
namespace {

struct Target {
  std::optional<FeatureId> variable;  ///< of the reduced model; nothing for a fixed literal
  Bits given_rows;                    ///< those that have it

  auto operator<=>(const Target&) const = default;
};

std::set<Target> targets_of(const ReducedModel& model, const SamplingGoal& goal) {
  const Configuration fixed = model.expand(Configuration(model.size()));
  const Sample& given = goal.already_covering;
  std::set<Target> targets;
  for (const FeatureId feature : goal.features) {
    const std::optional<Literal> reduced = model.reduce({feature, true});
    const Literal literal = reduced ? Literal(feature, reduced->selected()) : fixed.literal(feature);
    Target target{.given_rows = Bits(given.size())};
    if (reduced) target.variable = reduced->feature();
    for (std::size_t row = 0; row < given.size(); ++row) target.given_rows.set(row, given[row].has(literal));
    if (reduced || target.given_rows.count() < given.size()) targets.insert(std::move(target));
  }
  return targets;
}

}  // namespace

double Problem::tuples(std::size_t size) const {
  double count = 1;
  for (std::size_t chosen = 0; chosen < size; ++chosen) {
    count = count * 2 * static_cast<double>(targets - chosen) / static_cast<double>(chosen + 1);
  }
  return count;
}

void Problem::list_targets(ConstWords row, std::vector<Literal>& list) const {
  list.clear();
  for_each_bit(row.first(words_for(target_literals())), [&](std::size_t code) {
    if (code < target_literals()) list.push_back(Literal::from_code(code));
  });
}

Row row_of(const Configuration& configuration) {
  Row row(2 * configuration.size());
  for (std::size_t index = 0; index < configuration.size(); ++index)
    row.set(configuration.literal(feature_at(index)).code());
  return row;
}

ProblemMapping::ProblemMapping(const Cnf& cnf, const Analysis& analysis, const SamplingGoal& goal)
    : model_(cnf, analysis) {
  const std::set<Target> targets = targets_of(model_, goal);
  problem_.targets = targets.size();
  problem_.strength = std::min(goal.strength, targets.size());
  problem_.given.assign(goal.already_covering.size(), Row(problem_.target_literals()));

  Cnf& clauses = problem_.cnf;
  std::vector<std::optional<FeatureId>> names(model_.cnf().variable_count);
  for (const Target& target : targets) {
    const Literal literal(feature_at(clauses.variable_count++), true);
    for (std::size_t row = 0; row < problem_.given.size(); ++row) {
      problem_.given[row].set((target.given_rows.test(row) ? literal : !literal).code());
    }
    if (!target.variable) {
      clauses.clauses.push_back({literal});
    } else if (std::optional<FeatureId>& name = names[index_of(*target.variable)]) {
      clauses.require(Formula::iff(Formula::of(literal), Formula::of(Literal(*name, true))));
    } else {
      name = literal.feature();
    }
  }
  for (const std::optional<FeatureId>& name : names)
    renamed_.push_back(name ? *name : feature_at(clauses.variable_count++));
  clauses.feature_count = clauses.variable_count;
  for (Clause clause : model_.cnf().clauses) {
    for (Literal& literal : clause) literal = {renamed_[index_of(literal.feature())], literal.selected()};
    std::ranges::sort(clause);
    clauses.clauses.push_back(std::move(clause));
  }
}

Sample ProblemMapping::expand(const Rows& rows) const {
  Sample sample;
  for (const Row& row : rows) {
    Configuration reduced(model_.size());
    for (std::size_t index = 0; index < reduced.size(); ++index) {
      reduced.set({feature_at(index), has(row.words(), {renamed_[index], true})});
    }
    sample.push_back(model_.expand(reduced));
  }
  return sample;
}

}  // namespace faultline::sampling
