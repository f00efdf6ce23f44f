#include "behavior/coverage.hpp"

#include <algorithm>
#include <cmath>

#include "behavior/sequence_sums.hpp"

namespace faultline::behavior {

std::optional<RiskSum> RiskCoverage::relative_to(RiskSum whole) const {
  // Sums taken in different orders differ in their last digits, and a complete suite must reach exactly 1.
  constexpr RiskSum rounding = 1e-12L;
  if (whole == 0 && absolute == 0) return std::nullopt;
  return absolute >= whole * (1 - rounding) ? 1 : absolute / whole;
}

RiskCoverage measure_risk(const Behavior& behavior, const Suite& suite, const Horizon& horizon, std::uint64_t seed) {
  const Total total = total_coverage(behavior, horizon, seed);
  return {TestedPrefixes(behavior, suite, horizon).weight(), total};
}

BehaviorCoverage report_coverage(const Behavior& behavior, const Suite& suite, const Horizon& horizon,
                                 std::uint64_t seed) {
  constexpr std::size_t untested_shown = 5;
  const Total total = total_coverage(behavior, horizon, seed);
  const TestedPrefixes tested(behavior, suite, horizon);
  const Parts covered = covered_parts(behavior, suite);
  const Parts feasible = feasible_parts(behavior);
  const auto count = [&](Criterion criterion) {
    return PartCount{covered.count(criterion), feasible.count(criterion), feasible.capacity(criterion)};
  };
  BehaviorCoverage report{.risk = {tested.weight(), total},
                          .states = count(Criterion::states),
                          .transitions = count(Criterion::transitions),
                          .pairs = count(Criterion::pairs),
                          .covered_paths = tested.sequence_count(),
                          .all_paths = count_sequences(behavior, horizon.k),
                          .untested = riskiest_untested(behavior, tested, horizon, untested_shown)};
  if (report.all_paths && !std::isfinite(*report.all_paths)) report.all_paths.reset();
  for (std::size_t test = 0; test < suite.size(); ++test) {
    report.relevances.push_back(behavior.relevance().of(products_at(tested.prefixes()[tested.end_of(test)].position)));
  }
  return report;
}

}  // namespace faultline::behavior
