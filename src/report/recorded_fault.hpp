#pragma once

#include "mending/target.hpp"
#include "report/record.hpp"

namespace faultline::report {

/// The number of the cause of a fault of the last hunt. Throws InputError if it had no such fault.
std::size_t recorded_cause(const Record& record, const std::string& number_or_id);

/// Throws InputError if the model has lost one of its options.
mending::Target recorded_target(const Record& record, std::size_t cause, const FeatureModel& model);

}  // namespace faultline::report
