#pragma once

#include <string>

#include "report/record.hpp"

// A recorded finding in words, for the formats of CI.
namespace faultline::report {

/// The findings that stand for the others of their cause, each with the joined formula as its title.
std::vector<Record> entries_in(const Record& record);

/// The revision of `--since` has it too.
bool is_old_fault(const Record& finding);
/// Whether it fails the job.
bool is_new_fault(const Record& finding);

/// "Fault", "Old fault", "Accepted fault", "Missing constraint" or "Not judged".
std::string finding_label(const Record& finding);

/// "build", or "test NAME" for the first test that fails.
std::string failing_step(const Record& finding);

/// "FILE:LINE".
std::string location_text(const Record& location);

/// Where an annotation stands: on the changed line, or else on the most suspicious. Null if it has neither.
Record main_place(const Record& finding);

/// For a path that starts at the project.
std::string path_in_repository(const Record& record, const std::string& file);

/// All that an annotation says. GitHub passes over SARIF's suppressions, so it also says what is accepted.
std::string annotation_text(const Record& finding);

/// What the guards say, a sentence each.
std::vector<std::string> explanation_of(const Record& finding);

}  // namespace faultline::report
