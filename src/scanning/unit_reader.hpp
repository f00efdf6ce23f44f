#pragma once

#include "logic/condition_solver.hpp"
#include "scanning/learning/build_rules.hpp"

namespace faultline::scanning {

/// Other texts for some of the project's files, by their names relative to it. A file without a text is absent.
using Texts = std::map<std::string, std::optional<std::string>>;

/// Reads units as the learned rules say that they are compiled.
class UnitReader {
 public:
  /// Keeps references to all but the texts, which it reads in place of the files.
  UnitReader(BuildRules& rules, Spellings& spellings, Workbench& workbench, ConditionSolver& solver, Texts texts = {});

  /// Throws Unreadable.
  UnitReading read(std::size_t unit);

  Preprocessor preprocessor;

 private:
  std::optional<FileText> open(const std::string& path);

  BuildRules& rules_;
  Workbench& workbench_;
  ConditionSolver& solver_;
  Texts texts_;
};

}  // namespace faultline::scanning
