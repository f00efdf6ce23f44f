#include "evaluation/isolation_trials.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "isolation/rounds.hpp"

namespace faultline::evaluation {
namespace {

constexpr std::size_t most_tested = 100;

std::string most_failed_test(const Spectra& version) {
  std::map<std::string, std::size_t> failures;
  for (const Product& product : version.products) {
    for (const TestRun& test : product.tests) failures[test.name] += test.passed ? 0 : 1;
  }
  return std::ranges::max_element(failures, {}, &decltype(failures)::value_type::second)->first;
}

isolation::Symptom seeded_symptom() { return {"the seeded bug"}; }

}  // namespace

IsolationTrials::IsolationTrials(ProjectCopy& project, std::uint64_t seed)
    : project_(&project), seed_(seed), reduced_(encode(project.copy().model)) {}

const IsolationTrials::ExtraBuild& IsolationTrials::build(const Configuration& configuration) {
  if (const auto known = builds_.find(configuration); known != builds_.end()) return known->second;
  ExtraBuild extra{project_->context(fmt::format("extra-{}", builds_.size() + 1), configuration)};
  if (extra.context.build(project_->limits.for_build()).passed()) {
    build_systems::Listing listing = extra.context.list_tests(project_->limits.for_build());
    if (listing.step.passed()) extra.tests = std::move(listing.tests);
  }
  return builds_.emplace(configuration, std::move(extra)).first->second;
}

std::vector<isolation::Symptom> IsolationTrials::observe(const Configuration& configuration, const std::string& test,
                                                         const MutantSet& bugs) {
  const isolation::Symptom unjudged{"broken without the seeded bug", "", false};
  const auto& [context, tests] = build(configuration);
  if (!tests) return {unjudged};
  const auto passes = [&, &in = context](const MutantSet& switched_on) {
    return in.run_test(test, project_->limits.for_test(test), switches_for(switched_on)).passed();
  };
  if (std::ranges::count(*tests, test) == 0 || passes(bugs)) return {};
  return {passes({}) ? seeded_symptom() : unjudged};
}

IsolationTrial IsolationTrials::isolate(const Spectra& version, const MutantSet& bugs) {
  const std::string test = most_failed_test(version);
  std::vector<isolation::Observation> observations;
  for (const Product& product : version.products) {
    const auto run = std::ranges::find(product.tests, test, &TestRun::name);
    // One that lacks the test here may have had it left out for failing anyway, so it is no evidence.
    if (run == product.tests.end()) continue;
    observations.push_back(
        {product.configuration, run->passed ? std::vector<isolation::Symptom>{} : std::vector{seeded_symptom()}});
  }
  IsolationTrial trial;
  const isolation::Answer answer = [&](std::span<const isolation::Request> requests) {
    std::vector<isolation::Observation> answers;
    for (const isolation::Request& request : requests) {
      answers.push_back({request.configuration, observe(request.configuration, test, bugs)});
    }
    trial.tested += requests.size();
    return answers;
  };
  const auto strategy =
      isolation::make_strategy(isolation::StrategyKind::even_odds, project_->copy().model, reduced_, {.seed = seed_});
  trial.faults = isolation::ask_until_done(*strategy, observations, {.most_tests = most_tested}, answer).faults;
  return trial;
}

}  // namespace faultline::evaluation
