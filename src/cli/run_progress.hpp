#pragma once

#include "report/outcome.hpp"

namespace faultline::cli {

using OutcomeText = std::string (*)(const runner::RunOutcome&);

/// Prints each stage and each run to standard error as it ends, with the time since the start. The time remaining
/// stands below them on a terminal, until the last copy of the result is gone; elsewhere it gets a line now and then.
/// It is never said to be later than `time_limit` seconds from now.
runner::Progress print_runs(std::optional<double> time_limit = {}, OutcomeText text = report::outcome_text);

}  // namespace faultline::cli
