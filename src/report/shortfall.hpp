#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "hunt/findings/findings.hpp"

// How much a hunt left undone.
namespace faultline::report {

/// The last lines of the summary; empty if all that was planned was done.
std::string shortfall_summary(const hunt::HuntResult& result);

nlohmann::ordered_json stop_cause_json(const runner::Shortfall& shortfall);
nlohmann::ordered_json not_run_json(const runner::Shortfall& shortfall);

}  // namespace faultline::report
