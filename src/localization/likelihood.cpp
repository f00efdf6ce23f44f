// Tests that execute the faulty statement fail with some unknown probability, and the others with another, which is 0
// if there is no second fault. Both are integrated out under uniform priors. For a single fault this orders the
// statements that all failed tests execute as Op2 does, which Naish, Lee and Ramamohanarao showed to be optimal; unlike
// Op2 it does not favour code that every test runs when there are several faults.
#include "localization/likelihood.hpp"

#include <algorithm>
#include <cmath>

#include "localization/ranking.hpp"
#include "localization/sbfl.hpp"
#include "localization/stack_index.hpp"

namespace faultline::localization {
namespace {

/// How much less likely, as a logarithm, a statement is if it leaves failures for another fault to explain.
constexpr double second_fault_cost = 4;

/// The logarithm of the probability of one sequence of verdicts, averaged over all rates of failure.
double log_marginal(double failed, double passed) {
  return std::lgamma(failed + 1) + std::lgamma(passed + 1) - std::lgamma(failed + passed + 2);
}

/// Products repeat the same tests, so many failures are worth only a few independent ones.
double independent_failures(double failed) { return 1 + std::log(failed); }

double log_likelihood(const RunCounts& c) {
  const double failed = c.ef + c.nf;
  const double worth = independent_failures(failed) / failed;
  if (c.nf == 0) return worth * log_marginal(c.ef, c.ep);
  const double unrelated = log_marginal(failed, c.ep + c.np);
  const double split = log_marginal(c.ef, c.ep) + log_marginal(c.nf, c.np);
  const bool raises_failures = c.ef * c.np > c.nf * c.ep;
  return worth * (raises_failures ? std::max(split, unrelated) : unrelated) - (c.ef == 0 ? 2 : 1) * second_fault_cost;
}

SpectrumTally tally_with_stacks(const Spectra& spectra) {
  SpectrumTally tally(spectra.statements.size());
  const StackIndex places(spectra);
  for (const Product& product : spectra.products) {
    for (const TestRun& test : product.tests) {
      if (test.stack.empty()) {
        tally.add(test.covers, test.passed);
      } else {
        tally.add(test.covers.bits(spectra.statements.size()) | (places.on_stack(test.stack) & product.contains),
                  test.passed);
      }
    }
  }
  return tally;
}

}  // namespace

std::vector<double> log_likelihoods(const Spectra& spectra, const std::optional<SbflFormula>& formula) {
  const SpectrumTally tally = tally_with_stacks(spectra);
  if (!formula) return tally.scores({.score = log_likelihood});
  const double steepness = independent_failures(static_cast<double>(count_failed_tests(spectra)));
  std::vector<double> scores = tally.scores(*formula);
  for (const RankedStatement& entry : rank_statements(scores, candidates(spectra))) {
    scores[entry.statement] = -steepness * std::log(static_cast<double>(entry.rank));
  }
  return scores;
}

}  // namespace faultline::localization
