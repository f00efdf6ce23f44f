#pragma once

// What a scan and the hunt around it tell each other.

#include "hunt/findings/findings.hpp"
#include "runner/run_history.hpp"
#include "scanning/hypothesis.hpp"

namespace faultline::hunt {

std::vector<scanning::RealBuild> real_builds(const runner::RunHistory& history);

/// The scan's faults that no build has contradicted since. The others are isolated as any failure is.
std::vector<scanning::ProvenFault> standing_faults(const scanning::ScanResult& scan, const runner::RunHistory& history);

std::vector<isolation::ExplainedFault> as_explained(std::span<const scanning::ProvenFault> faults);

/// Gives the findings that came from these faults their explanations.
/// Tells isolation which options can change the programs that each failing test has opened.
void add_reach(const scanning::ScanResult& scan, const runner::RunHistory& history,
               isolation::IsolationOptions& options);

void add_explanations(std::span<const scanning::ProvenFault> faults, HuntResult& result);

}  // namespace faultline::hunt
