#include "project/behavior_tests.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "behavior/generation.hpp"
#include "behavior/test_validity.hpp"
#include "formats/fts/fts_drawing.hpp"
#include "formats/fts/fts_file.hpp"
#include "formats/fts/suite_file.hpp"
#include "formats/samples/production_file.hpp"

namespace faultline::project {
namespace {

Suite tests_named(Suite suite, const std::set<std::string>& names) {
  std::erase_if(suite, [&](const ActionTest& test) { return !names.contains(test.name); });
  return suite;
}

}  // namespace

bool BehaviorTests::has(const std::string& name) const {
  return std::ranges::find(suite, name, &ActionTest::name) != suite.end();
}

std::vector<std::string> BehaviorTests::runnable_in(const Configuration& product) const {
  std::vector<std::string> names;
  for (const ActionTest& test : suite) {
    if (behavior::find_path(system, test, product)) names.push_back(test.name);
  }
  return names;
}

behavior::RiskCoverage BehaviorTests::risk_of(const FeatureModel& model, const std::set<std::string>& names) const {
  return behavior::measure_risk(behavior::Behavior(model, system, production), tests_named(suite, names), horizon);
}

std::string BehaviorTests::drawing_of(const FeatureModel& model, const std::set<std::string>& names) const {
  const behavior::Parts parts =
      behavior::covered_parts(behavior::Behavior(model, system, production), tests_named(suite, names));
  return formats::fts_dot(model, system, formats::DrawnCoverage{parts.states, parts.transitions});
}

BehaviorTests plan_behavior_tests(const FeatureModel& model, const BehaviorSettings& settings) {
  behavior::check_horizon({settings.k}, behavior::largest_generated_k);
  BehaviorTests tests{.play = settings.play, .system = formats::read_fts(settings.fts, model), .horizon = {settings.k}};
  if (!settings.production.empty()) tests.production = formats::read_production(settings.production, model);
  const behavior::Behavior behavior(model, tests.system, tests.production);
  const behavior::TestPlan plan =
      settings.tests.empty()
          ? behavior::generate_tests(behavior, tests.horizon, {.steps = settings.steps}).plan
          : behavior::prioritize(behavior, read_valid_suite(behavior, settings.tests), tests.horizon);
  for (ActionTest test : plan.suite()) {
    test.name = formats::actions_text(tests.system, test.actions);
    if (!test.actions.empty() && !tests.has(test.name)) tests.suite.push_back(std::move(test));
  }
  tests.products = plan.products;
  return tests;
}

Suite read_valid_suite(const behavior::Behavior& behavior, const std::filesystem::path& path) {
  formats::SuiteFile file = formats::read_suite(path, behavior.system());
  for (std::size_t test = 0; test < file.suite.size(); ++test) {
    const std::optional<behavior::Impasse> impasse = behavior::find_impasse(behavior, file.suite[test]);
    if (!impasse) continue;
    formats::fail_at(
        file.source, file.steps[test][impasse->step],
        fmt::format("the test {} is invalid at step {}: {}", file.suite[test].name, impasse->step + 1, impasse->cause),
        impasse->fix);
  }
  return std::move(file.suite);
}

}  // namespace faultline::project
