#pragma once

// Chooses the products to survey, and keeps the rules in step with what the surveys show.

#include <memory>

#include "scanning/scanner.hpp"

namespace faultline::scanning {

class Surveyor {
 public:
  /// Keeps references to all.
  Surveyor(const FeatureModel& model, const Cnf& cnf, ConditionSolver& solver, Workbench& workbench,
           const ScanHost& host);

  /// The product itself, the two ends of the space, and a sample. Returns false if none of them has a unit.
  bool begin(const Configuration& first);
  [[nodiscard]] BuildRules& rules() { return *rules_; }
  /// Until then, all that `rules` has returned stay valid.
  void drop_outdated_rules() { outdated_.clear(); }

  // These return whether the rules have changed. The generated files that count must have been read.
  /// Surveys until no rule has a rival, and a further product is as the rules say.
  bool settle();
  /// Surveys the ends of these conditions, where the surveys so far leave an option's value untried with them.
  bool challenge(std::span<const Condition> terms);

  /// Takes the options under which a unit does not compile as a hint at those that leave it out. `broken` is by unit.
  bool take_hints(std::span<const Condition> broken);
  /// Surveys products whose builds have passed although the rules said otherwise.
  bool reconsider(const Sample& products);

  /// Keeps out the products that stop before a compiler, as far as they are known.
  [[nodiscard]] Demand outside_stops() const;

  /// Null if the build does not get as far as a compiler, or if there have been too many surveys.
  const Survey* survey(const Configuration& product);

 private:
  void survey_sample(const Configuration& first);
  void go_around(const Configuration& stop);
  void learn();
  /// Returns whether the rules held.
  bool check(const Configuration& product);

  const FeatureModel& model_;
  const Cnf& cnf_;
  ConditionSolver& solver_;
  Workbench& workbench_;
  const ScanHost& host_;
  std::vector<Survey> surveys_;  ///< never moved, since the rules point into it
  std::set<Configuration> tried_;
  std::vector<Interaction> stops_;
  std::set<Condition> challenged_;
  std::set<std::size_t> hinted_;  ///< units
  BuildLines build_lines_;
  std::unique_ptr<BuildRules> rules_;
  std::vector<std::unique_ptr<BuildRules>> outdated_;
  std::size_t learned_ = 0;  ///< the surveys that the rules are from
};

}  // namespace faultline::scanning
