#pragma once

#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "evaluation/project_copy.hpp"
#include "evaluation/seeding.hpp"
#include "runner/coverage/instrumenting.hpp"

namespace faultline::evaluation {

/// By identifier: a statement's index in the spectra.
using StatementNumbers = std::unordered_map<std::string, std::uint32_t>;

process::Environment switches_for(const MutantSet& switched_on);

/// One product of the sample, built with coverage. One thread at a time may use it.
class MeasuredBuild {
 public:
  MeasuredBuild(ProjectCopy& project, std::string name, const Configuration& configuration);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const build_systems::BuildContext& context() const { return context_; }
  /// Of the last build that passed.
  [[nodiscard]] const coverage::InstrumentedBuild& coverage() const { return *coverage_; }

  /// On top of the last build unless `clean`, so that a build tool compiles only what has changed.
  toolchain::Step build(bool clean);

  runner::MeasuredTest run(const std::string& test, const MutantSet& switched_on);

  /// Leaves out the statements that have no number.
  TestRun numbered(const std::string& test, const runner::MeasuredTest& result, const StatementNumbers& numbers);

 private:
  ProjectCopy* project_;
  std::string name_;
  build_systems::BuildContext context_;
  std::unique_ptr<coverage::InstrumentedBuild> coverage_;
  std::vector<std::optional<std::uint32_t>> numbers_;  ///< by the build's own index
};

}  // namespace faultline::evaluation
