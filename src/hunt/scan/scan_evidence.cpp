#include "hunt/scan/scan_evidence.hpp"

#include <algorithm>

namespace faultline::hunt {

std::vector<scanning::RealBuild> real_builds(const runner::RunHistory& history) {
  std::vector<scanning::RealBuild> builds;
  for (const store::Run& run : history.runs()) {
    builds.push_back({.product = run.configuration,
                      .passed = run.build->passed(),
                      .is_proof = run.rebuild,
                      .actions = run.facts.actions});
    for (const toolchain::Diagnostic* error : toolchain::failures_of(*run.build))
      builds.back().errors.push_back(*error);
  }
  return builds;
}

std::vector<scanning::ProvenFault> standing_faults(const scanning::ScanResult& scan,
                                                   const runner::RunHistory& history) {
  std::vector<scanning::ProvenFault> faults = scan.faults;
  std::erase_if(faults, [&](const scanning::ProvenFault& fault) {
    return std::ranges::any_of(history.runs(), [&](const store::Run& run) {
      return run.build->passed() && run.configuration.contains(fault.interaction);
    });
  });
  return faults;
}

std::vector<isolation::ExplainedFault> as_explained(std::span<const scanning::ProvenFault> faults) {
  std::vector<isolation::ExplainedFault> explained;
  for (const scanning::ProvenFault& fault : faults)
    explained.push_back({fault.interaction, fault.signatures, fault.headline, fault.cause});
  return explained;
}

void add_reach(const scanning::ScanResult& scan, const runner::RunHistory& history,
               isolation::IsolationOptions& options) {
  constexpr double weight_in_reach = 50;
  std::set<std::string> unknown;
  for (const store::Run& run : history.runs()) {
    for (const store::TestResult& result : run.results) {
      for (const std::string& file : result.step.opened) {
        const auto program = scan.programs.find(file);
        if (program == scan.programs.end()) {
          unknown.insert(result.name);
        } else {
          options.reach[result.name].insert(program->second.begin(), program->second.end());
        }
      }
    }
  }
  std::erase_if(options.reach, [&](const auto& entry) { return unknown.contains(entry.first); });
  std::set<FeatureId> reaching;
  for (const auto& [test, features] : options.reach) reaching.insert(features.begin(), features.end());
  for (const store::Run& run : history.runs()) {
    const auto may_have_any_cause = [&](const store::TestResult& result) {
      return result.step.failed() && !options.reach.contains(result.name);
    };
    if (std::ranges::any_of(run.results, may_have_any_cause)) return;
  }
  // The weights are relative, and those of the likeliest features must stay about 1.
  for (std::size_t at = 0; !reaching.empty() && at < history.runs().front().configuration.size(); ++at) {
    if (!reaching.contains(feature_at(at))) options.preferences.try_emplace(feature_at(at), 1 / weight_in_reach);
  }
}

void add_explanations(std::span<const scanning::ProvenFault> faults, HuntResult& result) {
  for (std::vector<Finding>* findings : {&result.faults, &result.missing_constraints, &result.unjudged}) {
    for (Finding& finding : *findings) {
      if (!finding.fault.explained) continue;
      finding.explanation = faults[*finding.fault.explained].explanation;
    }
  }
}

}  // namespace faultline::hunt
