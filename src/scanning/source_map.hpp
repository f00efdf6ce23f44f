#pragma once

// All units of a project as they were read under one set of rules.

#include <array>
#include <stop_token>

#include "logic/condition_solver.hpp"
#include "scanning/learning/build_rules.hpp"
#include "scanning/packing.hpp"

namespace faultline::scanning {

struct SourceMap {
  /// Reads every unit. Keeps references to the first two.
  SourceMap(BuildRules& learned, Spellings& all_spellings, Workbench& workbench, ConditionSolver& solver,
            const std::stop_token& stop);

  BuildRules& rules;
  Spellings& spellings;
  std::vector<UnitReading> units;  ///< as the rules number them; empty for one that cannot be read
  std::map<std::size_t, Unreadable> unreadable;
  std::vector<std::size_t> smallest_first;  ///< the units that were read
  /// Together they keep out the products whose build stops before any compile.
  Demand configured;
  /// The same, and those that reach an #error or a missing header.
  Demand accepted;

  [[nodiscard]] Condition present(std::size_t unit) const { return rules.units[unit].present; }
  /// Whether a product of `accepted` has the condition, or with `may_be_rejected` one of `configured`.
  [[nodiscard]] bool can_have(Condition where, bool may_be_rejected, ConditionSolver& solver) const;
  /// About how many tokens a build of the product compiles.
  [[nodiscard]] std::size_t size_of(const Configuration& product) const;
  /// Whether the build generates the file, with parts that follow no rule.
  [[nodiscard]] bool is_irregular(Spelling file) const;
  /// The branches that options decide on, and that no valid product compiles.
  [[nodiscard]] std::vector<Site> dead_branches(ConditionSolver& solver) const;

 private:
  /// What `can_have` has answered, and the products that it has found, by `may_be_rejected`.
  struct Answers {
    std::map<Condition, bool> known;
    std::vector<Configuration> witnesses;
  };
  mutable std::array<Answers, 2> answers_;
};

}  // namespace faultline::scanning
