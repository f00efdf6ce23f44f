#pragma once

#include "report/record.hpp"

// The parts of a record that tell what was built and tested.
namespace faultline::report {

/// A row of the matrix for each run.
Record runs_record(const hunt::HuntResult& result);

/// How the build, under an empty name, and each test fared in all runs.
Record tests_record(const hunt::HuntResult& result);

/// How many tests did not have to run, by cause.
Record saved_record(const hunt::HuntResult& result);

}  // namespace faultline::report
