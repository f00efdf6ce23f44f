#pragma once

#include "hunt/options.hpp"
#include "mending/target.hpp"
#include "scanning/changes/change_scope.hpp"
#include "scanning/surveyor.hpp"

namespace faultline::mending {

/// The project's guards as a scan reads them, in order to draft patches and to try them without a build.
class Reading {
 public:
  /// Keeps references to the first two. `faulty` is a product with the fault.
  Reading(const hunt::HuntSetup& setup, const Target& fault, std::unique_ptr<scanning::Workbench> bench,
          const Configuration& first, const Configuration& faulty);

  /// False if no dry run got as far as a compiler. Nothing else may be called then.
  [[nodiscard]] bool has_sources() const { return sources_.has_value(); }
  [[nodiscard]] scanning::SourceMap& sources() { return *sources_; }
  [[nodiscard]] const scanning::ChangeScope& doubts() const { return *doubts_; }
  [[nodiscard]] scanning::Comparison with(const scanning::Texts& texts);

  [[nodiscard]] Condition faulty() const { return faulty_; }
  /// Whether some product that the project accepts has it.
  bool is_possible(Condition where);
  /// Whether only the products of other findings have it.
  bool belongs_to_others(Condition where);
  ConditionSolver& solver() { return solver_; }

  /// Relative to the project; empty for a file that the build makes, or that lies elsewhere.
  const std::string& name_of(scanning::Spelling file);
  /// The project's own files that some unit reads, each with one such unit.
  [[nodiscard]] std::map<scanning::Spelling, std::size_t> own_files();
  /// The test of a macro that holds in the unit just where the literal does; empty if there is none.
  std::string macro_test(std::size_t unit, Literal literal);

  const project::Project& project;
  const Target& target;

 private:
  ConditionScope scope_;
  std::unique_ptr<scanning::Workbench> workbench_;
  Cnf cnf_;
  ConditionSolver solver_;
  scanning::Spellings spellings_;
  scanning::ScanHost host_;
  scanning::Surveyor surveyor_;
  std::optional<scanning::SourceMap> sources_;
  std::optional<scanning::ChangeScope> doubts_;
  Condition faulty_;
  std::map<scanning::Spelling, std::string> names_;
};

}  // namespace faultline::mending
