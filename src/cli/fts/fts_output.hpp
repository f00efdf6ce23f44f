#pragma once

#include <nlohmann/json_fwd.hpp>

#include "cli/fts/fts.hpp"

// What the `fts` commands print and write.
namespace faultline::cli {

/// Where a plan goes.
struct FtsPlanOutput {
  std::string suite;
  std::string products;

  std::vector<Option> options();
  /// Writes the files and prints the plan with its coverage.
  void deliver(const FtsInputs& inputs, const behavior::TestPlan& plan, const behavior::RiskCoverage& risk,
               const behavior::Horizon& horizon, const Context& context) const;
};

/// A number, or beyond the range of a double a string such as "1.5e+900".
nlohmann::ordered_json weight_json(behavior::RiskSum weight);
/// `k`, `discount`, `absolute`, `total`, `relative`, `exact` and how the total was found.
nlohmann::ordered_json risk_json(const behavior::RiskCoverage& risk, const behavior::Horizon& horizon);

std::string percent_text(behavior::RiskSum share);
void print_risk(const behavior::RiskCoverage& risk, const behavior::Horizon& horizon, bool has_tests);

}  // namespace faultline::cli
