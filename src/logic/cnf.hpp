#pragma once

#include <span>
#include <vector>

#include "model/feature_model.hpp"

namespace faultline {

/// A disjunction of literals.
using Clause = std::vector<Literal>;

/// Clauses over the features, numbered first, and auxiliary variables. Each auxiliary variable is a function of the
/// features that unit propagation computes, so solutions and products correspond one to one.
struct Cnf {
  std::size_t feature_count = 0;
  std::size_t variable_count = 0;
  std::vector<Clause> clauses;

  void require(const Formula& formula);
  void require(const Group& group);
  /// Removes the products that contain the interaction.
  void forbid(std::span<const Literal> interaction);
};

/// The clauses whose solutions are the model's products.
Cnf encode(const FeatureModel& model);

/// The clause that holds where the interaction does not.
Clause negated(std::span<const Literal> interaction);

}  // namespace faultline
