#pragma once

#include <stop_token>

#include "process/slurm/job_folder.hpp"

namespace faultline::runner {

/// On a node: carries out the folder's order, and leaves a report there. On a stop request it throws Stopped, and
/// leaves none.
void do_job(const process::JobFolder& folder, const std::stop_token& stop);

}  // namespace faultline::runner
