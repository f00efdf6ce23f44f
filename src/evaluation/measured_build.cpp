#include "evaluation/measured_build.hpp"

#include "source/mutation/mutant_switches.hpp"

namespace faultline::evaluation {

process::Environment switches_for(const MutantSet& switched_on) {
  process::Environment environment;
  for (const std::size_t number : switched_on) environment[source::switch_variable(number)] = "1";
  return environment;
}

MeasuredBuild::MeasuredBuild(ProjectCopy& project, std::string name, const Configuration& configuration)
    : project_(&project), name_(std::move(name)), context_(project.context(name_, configuration)) {
  runner::instrument(context_);
}

toolchain::Step MeasuredBuild::build(bool clean) {
  if (clean) std::filesystem::remove_all(context_.folder);
  std::filesystem::create_directories(context_.folder);
  toolchain::Step step = context_.build(project_->limits.for_build());
  project_->limits.note_build(step);
  if (!step.passed()) return step;
  coverage_ =
      std::make_unique<coverage::InstrumentedBuild>(project_->tools(), runner::build_place(context_), project_->warn);
  numbers_.clear();
  return step;
}

runner::MeasuredTest MeasuredBuild::run(const std::string& test, const MutantSet& switched_on) {
  runner::MeasuredTest result =
      runner::run_measured(context_, *coverage_, test, project_->limits.for_test(test), switches_for(switched_on));
  if (switched_on.empty()) project_->limits.note_test(test, result.step);
  return result;
}

TestRun MeasuredBuild::numbered(const std::string& test, const runner::MeasuredTest& result,
                                const StatementNumbers& numbers) {
  const std::vector<std::uint32_t>& covered = result.coverage.covered;
  if (!covered.empty() && covered.back() >= numbers_.size()) {
    numbers_.clear();
    for (const Statement& statement : coverage_->statements()) {
      const auto found = numbers.find(statement.id);
      numbers_.push_back(found == numbers.end() ? std::nullopt : std::optional(found->second));
    }
  }
  std::vector<std::uint32_t> statements;
  for (const std::uint32_t index : covered) {
    if (numbers_[index]) statements.push_back(*numbers_[index]);
  }
  if (!result.step.failed()) return {test, true, StatementSet(statements)};
  return {test, false, StatementSet(statements), toolchain::signature_of(result.step), result.coverage.stack};
}

}  // namespace faultline::evaluation
