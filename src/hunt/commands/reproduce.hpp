#pragma once

#include <functional>
#include <stop_token>

#include "hunt/findings/findings.hpp"
#include "isolation/evidence.hpp"
#include "project/project.hpp"
#include "store/state_folder.hpp"
#include "store/store.hpp"

// `faultline run`: one configuration, built and tested in the open.
namespace faultline::hunt {

/// Keeps each finding's example for recall_finding.
void remember_findings(store::Store& store, const FeatureModel& model, const HuntResult& result);

/// The example and the tests of a finding of the last hunt. Throws InputError if there is no such finding.
store::Run recall_finding(const project::Project& project, const store::StateFolder& state,
                          const std::string& number_or_id);

struct OpenRunListener {
  std::function<void(const std::filesystem::path& folder, const std::vector<std::string>& options)> building;
  std::function<void(const std::string& test)> testing;
  std::function<void()> command_is_missing;
};

/// Builds from clean in a folder that stays, with all output on standard error and no time limit unless the project
/// sets one. Throws Stopped.
store::Run run_in_the_open(const project::Project& project, const store::StateFolder& state, store::Run run,
                           const std::stop_token& stop, const OpenRunListener& listener);

}  // namespace faultline::hunt
