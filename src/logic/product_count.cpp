// Search with component caching, as in Cachet and sharpSAT: once a few features are decided, a feature model falls
// into independent parts, whose counts multiply and recur. This reaches models whose BDD has no good variable order.
#include "logic/product_count.hpp"

#include <fmt/core.h>
#include <gmpxx.h>

#include <algorithm>
#include <numeric>
#include <string_view>
#include <unordered_map>

#include "logic/propagator.hpp"
#include "logic/solver.hpp"
#include "support/error.hpp"

namespace faultline {
namespace {

class ComponentCounter {
 public:
  ComponentCounter(const Cnf& cnf, std::size_t node_limit)
      : cnf_(cnf),
        node_limit_(node_limit),
        propagator_(cnf),
        partners_(cnf.variable_count),
        long_clauses_(cnf.variable_count),
        variable_marks_(cnf.variable_count),
        clause_marks_(cnf.clauses.size()),
        scores_(cnf.variable_count) {
    for (std::uint32_t index = 0; index < cnf.clauses.size(); ++index) {
      const Clause& clause = cnf.clauses[index];
      if (is_satisfied(clause)) continue;
      for (std::size_t at = 0; at < clause.size(); ++at) {
        if (clause.size() == 2) {
          partners_[variable_of(clause[at])].push_back(variable_of(clause[1 - at]));
        } else {
          long_clauses_[variable_of(clause[at])].push_back(index);
        }
      }
    }
  }

  mpz_class count() {
    std::u32string variables(cnf_.variable_count, 0);
    std::iota(variables.begin(), variables.end(), 0);
    return count_parts(variables, 0);
  }

 private:
  /// Open variables that clauses connect.
  struct Component {
    /// The variables, then the long clauses that still constrain them. The variables imply the binary clauses.
    std::u32string key;
    std::size_t variable_count = 0;
    std::uint32_t branch = 0;
  };

  static std::uint32_t variable_of(Literal literal) { return static_cast<std::uint32_t>(literal.feature()); }
  [[nodiscard]] bool is_open(std::uint32_t variable) const { return propagator_.is_open({feature_at(variable), true}); }
  [[nodiscard]] bool is_satisfied(const Clause& clause) const {
    return std::ranges::any_of(clause, [&](Literal literal) { return propagator_.holds(literal); });
  }

  mpz_class count_parts(std::u32string_view variables, std::size_t depth) {
    ++mark_;
    std::vector<Component> components;
    mpz_class product = 1;
    std::size_t unconstrained = 0;
    for (const std::uint32_t variable : variables) {
      if (!is_open(variable) || variable_marks_[variable] == mark_) continue;
      Component component = component_of(variable);
      if (component.variable_count == 1) {
        ++unconstrained;
      } else {
        components.push_back(std::move(component));
      }
    }
    for (Component& component : components) {
      if (product != 0) product *= count_component(std::move(component), depth);
    }
    return product << unconstrained;
  }

  mpz_class count_component(Component component, std::size_t depth) {
    if (const auto known = counts_.find(component.key); known != counts_.end()) return known->second;
    constexpr std::size_t deepest = 10'000;  // the stack's share
    key_entries_ += component.key.size();
    if (++nodes_ > node_limit_ || key_entries_ > most_count_key_entries || depth > deepest) {
      throw UnfinishedError(
          fmt::format(
              "the configurations cannot be counted within the limit of {} decision nodes, {} deep and {} MiB in all",
              node_limit_, deepest, most_count_key_entries * sizeof(char32_t) >> 20U),
          "leave out --count, or count a part of the model");
    }
    mpz_class sum = 0;
    const std::size_t before = propagator_.trail().size();
    for (const bool selected : {true, false}) {
      if (!propagator_.assume(Literal(feature_at(component.branch), selected))) continue;
      sum += count_parts(std::u32string_view(component.key).substr(0, component.variable_count), depth + 1);
      propagator_.undo(before);
    }
    return counts_[std::move(component.key)] = sum;
  }

  Component component_of(std::uint32_t seed) {
    std::u32string variables;
    std::u32string clauses;
    const auto reach = [&](std::uint32_t variable) {
      if (!is_open(variable)) return;
      if (variable_marks_[variable] != mark_) {
        variable_marks_[variable] = mark_;
        scores_[variable] = 0;
        variables.push_back(variable);
      }
      ++scores_[variable];
    };
    reach(seed);
    for (std::size_t next = 0; next < variables.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows
      for (const std::uint32_t partner : partners_[variables[next]]) reach(partner);
      for (const std::uint32_t clause : long_clauses_[variables[next]]) {
        if (std::exchange(clause_marks_[clause], mark_) == mark_ || is_satisfied(cnf_.clauses[clause])) continue;
        clauses.push_back(clause);
        for (const Literal literal : cnf_.clauses[clause]) reach(variable_of(literal));
      }
    }
    --scores_[seed];
    std::ranges::sort(variables);
    std::ranges::sort(clauses);
    const auto score = [&](std::uint32_t variable) { return scores_[variable]; };
    const std::uint32_t branch = *std::ranges::max_element(variables, {}, score);
    return {variables + U'\xFFFFFFFF' + clauses, variables.size(), branch};
  }

  const Cnf& cnf_;
  std::size_t node_limit_;
  Propagator propagator_;
  std::vector<std::vector<std::uint32_t>> partners_;  ///< in binary clauses
  std::vector<std::vector<std::uint32_t>> long_clauses_;
  std::vector<std::size_t> variable_marks_;
  std::vector<std::size_t> clause_marks_;
  std::vector<std::size_t> scores_;  ///< in how many clauses of its component a variable stands
  std::size_t mark_ = 0;
  std::size_t nodes_ = 0;
  std::size_t key_entries_ = 0;
  std::unordered_map<std::u32string, mpz_class> counts_;
};

}  // namespace

std::string count_products(const Cnf& cnf, std::size_t node_limit) {
  return Solver(cnf).solve() ? ComponentCounter(cnf, node_limit).count().get_str() : "0";
}

}  // namespace faultline
