#pragma once

#include <optional>
#include <vector>

#include "behavior/criteria.hpp"
#include "behavior/tested_prefixes.hpp"
#include "behavior/total.hpp"

namespace faultline::behavior {

/// How much risk a suite covers.
struct RiskCoverage {
  RiskSum absolute = 0;
  Total total;

  /// Between 0 and 1; nothing where the total is 0.
  [[nodiscard]] std::optional<RiskSum> relative() const { return relative_to(total.value); }
  [[nodiscard]] std::optional<RiskSum> relative_to(RiskSum whole) const;
};

/// The tests must be valid.
RiskCoverage measure_risk(const Behavior& behavior, const Suite& suite, const Horizon& horizon,
                          std::uint64_t seed = default_seed);

struct PartCount {
  std::size_t covered = 0;
  std::size_t feasible = 0;  ///< those that some product can reach
  std::size_t all = 0;
};

/// The risk covered, beside the syntactic criteria and what is left.
struct BehaviorCoverage {
  RiskCoverage risk;
  PartCount states;
  PartCount transitions;
  PartCount pairs;
  std::size_t covered_paths = 0;
  std::optional<RiskSum> all_paths;  ///< valid sequences within the horizon; nothing if they could not be counted
  std::vector<RiskSum> relevances;   ///< by test
  std::vector<UntestedSequence> untested;
};

BehaviorCoverage report_coverage(const Behavior& behavior, const Suite& suite, const Horizon& horizon,
                                 std::uint64_t seed = default_seed);

}  // namespace faultline::behavior
