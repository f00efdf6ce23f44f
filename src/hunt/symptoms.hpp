#pragma once

#include "execution/run.hpp"
#include "isolation/evidence.hpp"

namespace faultline {

// Besides faults, the hunt isolates the two ways in which a configuration can escape judgement, so as to leave those
// configurations out and say which they are.
inline const isolation::Symptom unjudged_build{"the build cannot be judged (exit status 125)"};
inline const isolation::Symptom no_test_ran{"no test ran",
                                            "\n"};  // a test that no list can name, so that it masks none

/// Starts the signature of a failure of the command that lists the tests.
inline constexpr std::string_view listing_prefix = "listing the tests: ";

/// One of those two, or a dependency that is not installed.
bool escapes_judgement(const isolation::Symptom& symptom);

/// Whether the build or the listing failed, and not because the project rejects the configuration.
bool is_fault_of_the_build(const isolation::Symptom& symptom);

/// What a run tells isolation once its build is over. An unfinished one says nothing of the tests that it has left.
isolation::Observation observe(const Run& run);

/// "passed 12 tests", or the first signature.
std::string outcome_of(const Run& run, const isolation::Observation& observation);

}  // namespace faultline
