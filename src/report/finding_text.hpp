#pragma once

#include <string>

#include "report/record.hpp"

// A recorded finding in words, for the formats of CI.
namespace faultline::report {

/// The findings that stand for the others of their cause, each with the joined formula as its title.
std::vector<Record> entries_in(const Record& record);

/// Whether it fails the job.
bool is_new_fault(const Record& finding);

/// "Fault", "Accepted fault", "Missing constraint" or "Not judged".
std::string finding_label(const Record& finding);

/// "build", or "test NAME" for the first test that fails.
std::string failing_step(const Record& finding);

/// "FILE:LINE".
std::string location_text(const Record& location);

/// What the guards say, a sentence each.
std::vector<std::string> explanation_of(const Record& finding);

}  // namespace faultline::report
