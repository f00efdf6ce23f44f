#pragma once

#include <filesystem>
#include <optional>
#include <set>

#include "behavior/coverage.hpp"
#include "model/transition_system.hpp"

namespace faultline::project {

/// The table [behavior] of faultline.toml.
struct BehaviorSettings {
  std::filesystem::path fts;
  std::filesystem::path production;  ///< empty if all products weigh the same
  std::filesystem::path tests;       ///< empty if they are generated
  std::string play;
  std::size_t k = 0;
  std::size_t steps = 0;
};

/// The tests that a project's transition system gives it. Each is named by its actions.
struct BehaviorTests {
  std::string play;
  TransitionSystem system;
  Production production;
  behavior::Horizon horizon;
  Suite suite;      ///< riskiest first
  Sample products;  ///< together they can run the suite, the first the riskiest test

  [[nodiscard]] bool has(const std::string& name) const;
  /// The names of those that the product can run, riskiest first.
  [[nodiscard]] std::vector<std::string> runnable_in(const Configuration& product) const;
  /// The risk that the tests with these names cover.
  [[nodiscard]] behavior::RiskCoverage risk_of(const FeatureModel& model, const std::set<std::string>& names) const;
  /// The system in Graphviz DOT, with what those tests cover.
  [[nodiscard]] std::string drawing_of(const FeatureModel& model, const std::set<std::string>& names) const;
};

BehaviorTests plan_behavior_tests(const FeatureModel& model, const BehaviorSettings& settings);

/// Throws InputError, with the step and the cause, for a test that no product can run.
Suite read_valid_suite(const behavior::Behavior& behavior, const std::filesystem::path& path);

}  // namespace faultline::project
