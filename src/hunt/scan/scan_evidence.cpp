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

void add_explanations(std::span<const scanning::ProvenFault> faults, HuntResult& result) {
  for (std::vector<Finding>* findings : {&result.faults, &result.missing_constraints, &result.unjudged}) {
    for (Finding& finding : *findings) {
      if (!finding.fault.explained) continue;
      finding.explanation = faults[*finding.fault.explained].explanation;
    }
  }
}

}  // namespace faultline::hunt
