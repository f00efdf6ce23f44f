#pragma once

#include <nlohmann/json.hpp>

#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "helpers/scratch.hpp"
#include "hunt/hunt.hpp"

namespace faultline::testing {

/// What a fake command may look at and change.
struct FakeCall {
  const FeatureModel& model;
  const Configuration& configuration;
  std::set<std::string>& files;  ///< of its build tree
  std::string test;
  double time_limit = 0;

  [[nodiscard]] bool on(const std::string& feature) const { return configuration.selects(model.require(feature)); }
};

toolchain::Step passes();
/// The output is read as that of a real command.
toolchain::Step fails(const std::string& output = {}, int status = 1);
toolchain::Step fails_if(bool condition, const std::string& output = {});
toolchain::Step skips();
/// Passes, unless it needs more time than the call gives it. No time goes by.
toolchain::Step takes(double seconds, const FakeCall& call);

using Interactions = std::set<std::set<std::string>>;
Interactions interactions_of(const nlohmann::json& findings);

/// A project whose commands are functions, so that a hunt on it starts no process. Its store is a real one.
class FakeExecutor : public runner::Executor, public Scratch {
 public:
  /// With the optional features A to F, and the tests "one" and "two".
  FakeExecutor();

  void set_features(const std::string& names, const std::string& constraints = {}) const;
  /// What follows the commands in faultline.toml, which end in the table [test].
  void set_settings(const std::string& more) const;
  /// Changes a file of the project, so that no verdict holds.
  void edit() const;

  hunt::HuntResult run_hunt(hunt::HuntOptions options);
  /// Of the last hunt.
  [[nodiscard]] const FeatureModel& model() const { return project_.model; }
  /// Returns the hunt's JSON.
  nlohmann::json hunt(hunt::HuntOptions options = {});

  std::function<toolchain::Step(const FakeCall&)> build = [](const FakeCall&) { return passes(); };
  std::function<Strings(const FakeCall&)> list = [](const FakeCall&) { return Strings{"one", "two"}; };
  std::function<toolchain::Step(const FakeCall&)> test = [](const FakeCall&) { return passes(); };
  std::function<store::BuildFacts(const FakeCall&)> facts = [](const FakeCall&) { return store::BuildFacts(); };
  std::optional<Strings> defaults;  ///< the features that are on
  bool warm_trees = false;          ///< each worker keeps its files from one configuration to the next

  /// Of the last hunt: "build A B" for each build and "NAME A B" for each run of a test, with the selected features.
  Strings calls;
  std::vector<Notice> warnings;
  [[nodiscard]] Strings calls_of(const std::string& step) const;

  std::unique_ptr<runner::Workspace> open(const store::Run& run, std::optional<std::size_t> worker,
                                          const std::stop_token& stop) override;
  runner::Measurement measure(const runner::CoverageRequest& request, const Spectra& blank,
                              const runner::TimeLimits& limits, const std::stop_token& stop) override;
  [[nodiscard]] bool has_defaults() const override { return defaults.has_value(); }
  Interaction find_defaults(const std::stop_token& stop) override;
  [[nodiscard]] bool reuses_trees() const override { return warm_trees; }
  void remove_trees() override;

 private:
  class FakeWorkspace;
  struct Tree {
    std::set<std::string> files;
    std::optional<Configuration> built;
    bool clean = true;
    bool in_use = false;
  };

  project::Project project_;
  std::mutex mutex_;
  std::map<std::string, Tree> trees_;
};

}  // namespace faultline::testing
