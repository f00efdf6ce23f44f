#pragma once

#include <optional>
#include <span>
#include <vector>

#include "logic/analysis.hpp"

namespace faultline {

/// A model without core and dead features, and with one variable for each equivalence class. Its products
/// correspond one to one to those of the full model, which must not be void.
class ReducedModel {
 public:
  ReducedModel(const Cnf& full, const Analysis& analysis);
  explicit ReducedModel(const Cnf& full) : ReducedModel(full, analyze(full)) {}

  [[nodiscard]] const Cnf& cnf() const { return cnf_; }
  [[nodiscard]] std::size_t size() const { return classes_.size(); }

  /// Nothing for a core or dead feature.
  [[nodiscard]] std::optional<Literal> reduce(Literal full) const;
  [[nodiscard]] Configuration reduce(const Configuration& full) const;
  /// For an interaction that some product has.
  [[nodiscard]] Interaction reduce(const Interaction& full) const;
  /// The full model's literals that a reduced one stands for, ascending.
  [[nodiscard]] std::vector<Literal> members(Literal reduced) const;
  [[nodiscard]] Configuration expand(const Configuration& reduced) const;

 private:
  std::vector<std::vector<Literal>> classes_;
  std::vector<std::optional<Literal>> reduced_;  ///< by full variable, for its selected literal
  Configuration fixed_;                          ///< selects the core
  Cnf cnf_;
};

}  // namespace faultline
