#pragma once

#include <span>
#include <string>
#include <vector>

#include "logic/solver.hpp"

namespace faultline {

/// One rule of a model, as a step in an explanation.
struct Reason {
  std::string rule;      ///< "A => B", or a rule of the tree in words
  std::size_t line = 0;  ///< in the model's file
  bool is_constraint = false;
};

/// Says why a model allows no product with some literals. One object answers many questions faster than several.
class Explainer {
 public:
  explicit Explainer(const FeatureModel& model);

  /// Rules, in the order of their lines, that together exclude the interaction, and of which none can be dropped: a
  /// minimal unsatisfiable subset, by deletion. Empty if some product has the interaction.
  std::vector<Reason> why_impossible(std::span<const Literal> interaction = {});

 private:
  struct Rule {
    const Constraint* constraint = nullptr;  ///< or else `group`, or else the root
    Group group;
    std::size_t first_clause = 0;
    std::size_t end_clause = 0;
    Literal selector;  ///< switches the rule's clauses on
  };

  static std::vector<Rule> rules_of(const FeatureModel& model);
  static Cnf encode_switchable(const FeatureModel& model, std::vector<Rule>& rules);
  [[nodiscard]] std::vector<const Rule*> minimize(const std::vector<const Rule*>& core,
                                                  std::span<const Literal> interaction) const;
  [[nodiscard]] Reason describe(const Rule& rule) const;

  const FeatureModel* model_;
  std::vector<Rule> rules_;
  Cnf cnf_;
  Solver solver_;
};

/// "features.uvl:14: A => B".
std::string to_text(const FeatureModel& model, const Reason& reason);

bool has_products(const FeatureModel& model);

/// Throws InputError, with the rules that contradict each other, if the model is void.
void require_products(const FeatureModel& model);

}  // namespace faultline
