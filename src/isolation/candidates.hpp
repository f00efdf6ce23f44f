#pragma once

#include <functional>
#include <span>
#include <vector>

#include "model/configuration.hpp"

namespace faultline::isolation {

/// The features of `among` on which two configurations differ.
Bits differing(const Configuration& a, const Configuration& b, const Bits& among);

/// Every interaction that agrees with the verdicts, without listing them: it takes its literals from those common to
/// the failing configurations, and at least one from each passing configuration's difference to them.
struct Candidates {
  Configuration anchor;  ///< a failing configuration; a feature below stands for its literal here
  Bits common;
  std::vector<Bits> differences;  ///< smallest first; none includes another

  Candidates() = default;
  Candidates(Configuration failing, Bits common_features, std::span<const Configuration* const> passing);

  [[nodiscard]] Interaction literals(const Bits& features) const;
  [[nodiscard]] Interaction common_literals() const { return literals(common); }
  /// For an interaction of common literals.
  [[nodiscard]] bool agrees(std::span<const Literal> interaction) const;
  /// Drops the literals that no passing configuration calls for, the last first.
  [[nodiscard]] Interaction pruned(Interaction interaction) const;

  /// Visits each candidate of up to `most` literals of which no part is a candidate, until `visit` returns false.
  void for_each_minimal(std::size_t most, const std::function<bool(const Interaction&)>& visit) const;
  [[nodiscard]] bool any_within(std::size_t most) const;
};

/// The differences that `feature` is not in.
std::vector<const Bits*> missed_by(std::size_t feature, std::span<const Bits* const> differences);

/// The features of `allowed` that are in all the differences.
Bits in_all(Bits allowed, std::span<const Bits* const> differences);

/// The fewest features of `allowed` of which one must be chosen; none if `most` features cannot meet them all.
Bits narrowest(const Bits& allowed, std::span<const Bits* const> differences, std::size_t most);

}  // namespace faultline::isolation
