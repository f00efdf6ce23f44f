#pragma once

// What a run tells isolation. Besides faults, the hunt isolates the ways in which a configuration can escape
// judgement, so as to leave those configurations out and say which they are.

#include "isolation/evidence.hpp"
#include "runner/progress.hpp"
#include "store/run.hpp"

namespace faultline::runner {

/// Its test is one that no list can name, so that it masks none.
inline const isolation::Symptom no_test_ran{"no test ran", "\n", true, isolation::Symptom::Kind::no_test};

/// A build with status 125, a dependency that is not installed, or no test that gave a verdict.
bool escapes_judgement(const isolation::Symptom& symptom);

/// Whether the build or the listing failed, and not because the project rejects the configuration.
bool is_fault_of_the_build(const isolation::Symptom& symptom);

/// The symptom that a diagnostic of a build, or of the named test, stands for.
isolation::Symptom symptom_of(const toolchain::Diagnostic& failure, const std::string& test = {});

/// For a run whose build is over. It vouches only for what the run has checked.
isolation::Observation observe(const store::Run& run);

RunOutcome outcome_of(const store::Run& run);

}  // namespace faultline::runner
