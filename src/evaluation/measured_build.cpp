#include "evaluation/measured_build.hpp"

#include "execution/signature.hpp"
#include "source/mutation/mutant_switches.hpp"

namespace faultline {

process::Environment switches_for(const MutantSet& switched_on) {
  process::Environment environment;
  for (const std::size_t number : switched_on) environment[source::switch_variable(number)] = "1";
  return environment;
}

MeasuredBuild::MeasuredBuild(Workshop& workshop, std::string name, const Configuration& configuration)
    : workshop_(&workshop), name_(std::move(name)), site_(workshop.site(name_, configuration)) {
  instrument(site_);
}

Step MeasuredBuild::build(bool clean) {
  if (clean) std::filesystem::remove_all(site_.folder);
  std::filesystem::create_directories(site_.folder);
  Step step = site_.build(workshop_->limits.for_build());
  workshop_->limits.note_build(step);
  if (!step.passed()) return step;
  coverage_ = std::make_unique<coverage::InstrumentedBuild>(workshop_->tools(), build_place(site_), workshop_->warn);
  numbers_.clear();
  return step;
}

MeasuredTest MeasuredBuild::run(const std::string& test, const MutantSet& switched_on) {
  MeasuredTest result =
      run_measured(site_, *coverage_, test, workshop_->limits.for_test(test), switches_for(switched_on));
  if (switched_on.empty()) workshop_->limits.note_test(test, result.step);
  return result;
}

TestRun MeasuredBuild::numbered(const std::string& test, const MeasuredTest& result, const StatementNumbers& numbers) {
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
  return {test, false, StatementSet(statements), test_signature(result.step), result.coverage.stack};
}

}  // namespace faultline
