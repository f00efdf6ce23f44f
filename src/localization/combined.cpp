// The default method of ranking statements, by Bayes' rule. The likelihood says how well a fault in the statement would
// explain which tests failed. That cannot separate statements that always run together, so a prior adds what else is
// known: whether the failing options bring the statement in, whether the failed assertion depends on it, and how near
// it is to a crash. All terms are logarithms, and so are added. docs/methods/localization.md explains each, and
// docs/figures.md how the weights were chosen.
#include "localization/combined.hpp"

#include <algorithm>
#include <cmath>

#include "localization/likelihood.hpp"
#include "localization/presence.hpp"
#include "localization/source_clues.hpp"
#include "localization/stack_index.hpp"
#include "localization/suspicious_configurations.hpp"

namespace faultline::localization {
namespace {

/// The odds of a fault grow with the operators that a line could get wrong. A clue of 1 multiplies them by e.
double log_prior(const SourceClues& clues) {
  return std::log1p(static_cast<double>(clues.operators)) - (clues.header ? 1 : 0) + clues.in_slice +
         clues.near_failure / 2 + clues.near_decided;
}

/// Gives the statements near a crash as much prior belief between them as all the suspects had, so that the stack
/// counts for more the more statements the spectra cannot tell apart.
void add_stack_belief(std::span<const double> closeness, const Bits& suspects, std::vector<double>& belief) {
  double total = 0;
  suspects.for_each([&](std::size_t statement) { total += closeness[statement]; });
  if (total == 0) return;
  const double scale = static_cast<double>(suspects.count()) / std::max(total, 1.0);
  for (std::size_t statement = 0; statement < belief.size(); ++statement)
    belief[statement] += scale * closeness[statement];
}

/// By statement: the factor by which the stacks raise its prior. Nothing if no stack says anything.
std::optional<std::vector<double>> belief_from_stacks(const Spectra& spectra, std::span<const SourceClues> clues) {
  const StackIndex places(spectra);
  std::vector<double> in_text(spectra.statements.size());
  Bits suspects(in_text.size());
  bool used = false;
  for (const Product& product : spectra.products) {
    suspects |= executed_by_failed_tests(product);
    for (const TestRun& test : product.tests) used = places.add_closeness(test.stack, in_text) || used;
  }
  if (!used) return std::nullopt;
  std::vector<double> by_dependence(in_text.size());
  std::ranges::transform(clues, by_dependence.begin(), &SourceClues::near_crash);
  std::vector<double> belief(in_text.size(), 1);
  add_stack_belief(in_text, suspects, belief);
  add_stack_belief(by_dependence, suspects, belief);
  return belief;
}

/// Makes the probabilities of the candidates add up to 1.
void normalize_logarithms(std::vector<double>& scores, const Bits& among) {
  double highest = -HUGE_VAL;
  among.for_each([&](std::size_t statement) { highest = std::max(highest, scores[statement]); });
  double total = 0;
  among.for_each([&](std::size_t statement) { total += std::exp(scores[statement] - highest); });
  const double shift = highest + std::log(total);
  for (double& score : scores) score -= shift;
}

}  // namespace

Scored combined_scores(const Spectra& spectra, const std::optional<SbflFormula>& formula, const SlicerOf& slicer_of) {
  Scored scored{log_likelihoods(spectra, formula)};
  auto& [scores, evidence] = scored;

  // What the failing products merely share may be chance, so it only breaks ties.
  const bool isolated = spectra.faults.size() == 1;
  const double weight = isolated ? 1 : 1e-6;
  evidence.interaction = isolated ? spectra.faults.front().interaction : shared_by_failing_products(spectra);
  const std::vector<double> shares = share_of_literals_needed(spectra, evidence.interaction);
  Bits decided(scores.size());
  for (std::size_t statement = 0; statement < scores.size(); ++statement) {
    scores[statement] += weight * shares[statement];
    decided.set(statement, shares[statement] > 0);
  }

  const std::vector<SourceClues> clues = source_clues(spectra, decided, slicer_of);
  evidence.sources = !clues.empty();
  for (std::size_t statement = 0; statement < clues.size(); ++statement)
    scores[statement] += log_prior(clues[statement]);

  if (const std::optional<std::vector<double>> belief = belief_from_stacks(spectra, clues)) {
    evidence.stack = true;
    for (std::size_t statement = 0; statement < scores.size(); ++statement)
      scores[statement] += std::log((*belief)[statement]);
  }
  normalize_logarithms(scores, candidates(spectra));
  return scored;
}

}  // namespace faultline::localization
