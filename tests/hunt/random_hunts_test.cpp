// Whole hunts on random projects whose faults are known, judged against those faults.

#include <gtest/gtest.h>

#include "formats/models/uvl.hpp"
#include "hunt/fake_executor.hpp"
#include "isolation/project_judge.hpp"
#include "runner/observation.hpp"

namespace faultline::testing {
namespace {

toolchain::Step step_of(const RandomProject& project, const FakeCall& call, const std::string& test) {
  Configuration product(project.model.size());
  for (const Feature& feature : project.model.features())
    product.set({project.model.require(feature.name), call.on(feature.name)});
  std::string output;
  for (const isolation::Symptom& error : project.errors(product, test)) output += error.signature + '\n';
  return fails_if(!output.empty(), output);
}

/// The model is written and read back, which may number its features otherwise.
Interaction in_terms_of(const FeatureModel& model, const FeatureModel& read_back, Interaction literals) {
  for (Literal& literal : literals) literal = {model.require(read_back[literal.feature()].name), literal.selected()};
  std::ranges::sort(literals);
  return literals;
}

class RandomHunt : public ::testing::TestWithParam<std::uint64_t> {};

TEST_P(RandomHunt, ConfirmsNothingWrongLosesNothingSeenAndSplitsNoCause) {
  const RandomProject project = random_project(GetParam(), 16);
  FakeExecutor fake;
  fake.write("project/features.uvl", formats::uvl_text(project.model));
  fake.build = [&](const FakeCall& call) { return step_of(project, call, ""); };
  fake.list = [&](const FakeCall&) { return project.tests; };
  fake.test = [&](const FakeCall& call) { return step_of(project, call, call.test); };
  hunt::HuntOptions options;
  options.jobs = 1 + GetParam() % 3;
  const hunt::HuntResult result = fake.run_hunt(options);

  std::vector<isolation::Fault> faults;
  for (const hunt::Finding& finding : result.faults) {
    faults.push_back(finding.fault);
    faults.back().interaction = in_terms_of(project.model, fake.model(), finding.fault.interaction);
  }
  std::vector<isolation::Observation> runs;
  for (const store::Run& run : result.runs) {
    runs.push_back(runner::observe(run));
    for (const Literal literal : in_terms_of(project.model, fake.model(), run.configuration.literals()))
      runs.back().configuration.set(literal);
  }
  const Judgement judgement = judge_findings(project, faults, runs);
  EXPECT_TRUE(judgement.is_flawless()) << project.description() << judgement.text();
  EXPECT_TRUE(result.complete);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomHunt, ::testing::Range<std::uint64_t>(0, 2 * RandomProject::kinds));

}  // namespace

}  // namespace faultline::testing
