#pragma once

// A build fault as the guards and the replays give it. It is no evidence: only the project's own build proves it.

#include "logic/reduced_model.hpp"
#include "scanning/changes/change_scope.hpp"
#include "scanning/link_doubts.hpp"
#include "scanning/replays.hpp"

namespace faultline::scanning {

/// A line that has a part in a fault, and the products in which it is compiled.
struct Clue {
  enum class Kind : std::uint8_t { compiled, used, declared, defined, also_defined };
  Kind kind = Kind::compiled;
  Site site;
  Condition where;
};

struct Hypothesis {
  /// Those that come first keep a build from showing the later ones.
  enum class Stage : std::uint8_t { rejection, compile, link };

  Stage stage = Stage::compile;
  Condition where;
  std::vector<Interaction> terms;
  std::set<std::string> errors;  ///< by `identity_of`
  std::string name;              ///< what the errors are about, if that is one thing
  std::vector<Clue> clues;
  /// The line that is wrong, or the file of a missing name with the products in which that name is there.
  std::pair<Site, Condition> guard;
  Condition fresh;  ///< the part of `where` that the changes since an earlier version may have brought about
};

/// What the real builds have shown.
struct RealBuild {
  Configuration product;
  bool passed = false;
  bool is_proof = false;  ///< it was run to show a failure again
  std::vector<toolchain::Diagnostic> errors;
  std::map<std::string, Strings> actions;  ///< of a failed one: each compile and link, with its signatures
};

/// What replays alone have found of an error in a unit, and in how many searches. Each takes hundreds of them.
using BlindResults = std::map<std::pair<std::string, std::size_t>, std::pair<std::vector<Interaction>, int>>;

/// What the searches for compile and link faults share.
struct Inquiry {
  const FeatureModel& model;
  const ReducedModel& reduced;
  ConditionSolver& solver;
  const SourceMap& sources;
  Replays& replays;
  BlindResults& isolated;
  std::span<const RealBuild> builds;
  std::uint64_t seed = 0;
  bool only_doubts = false;  ///< guarded lines that nothing puts in doubt are left for a later search

  const ChangeScope* scope = nullptr;  ///< null if all of the source counts
  /// Those of all the source. Finding them takes long, so they are kept while the reading is.
  std::function<const std::vector<LinkDoubt>&()> link_doubts;

  [[nodiscard]] bool has_passed(Condition where) const;
  /// The same, or a build that failed elsewhere has compiled the unit without an error.
  [[nodiscard]] bool has_compiled(std::size_t unit, Condition where) const;
  /// Few interactions, none with a needless literal, that cover the products of `where` which have all of `within`.
  /// Their number is limited.
  [[nodiscard]] std::vector<Interaction> terms_of(Condition where, const Demand& within) const;
  /// Adds a term for each build that has shown the hypothesis outside its terms.
  void cover_builds(Hypothesis& hypothesis) const;
  /// The products just outside a term, one condition for each of its literals.
  [[nodiscard]] static std::vector<Condition> neighbours(const Interaction& term, Condition where);
};

}  // namespace faultline::scanning
