#include "localization/sbfl.hpp"

#include <string_view>
#include <unordered_map>

#include "localization/tally.hpp"

namespace faultline::localization {

std::vector<double> sbfl_scores(const Spectra& spectra, const SbflFormula& formula) {
  SpectrumTally tally(spectra.statements.size());
  for (const Product& product : spectra.products) tally.add_tests(product);
  return tally.scores(formula);
}

std::vector<double> feature_scores(const Spectra& spectra, const SbflFormula& formula) {
  std::unordered_map<std::string_view, std::size_t> numbers;
  std::vector<std::size_t> unit_of;
  unit_of.reserve(spectra.statements.size());
  for (const Statement& statement : spectra.statements) {
    const std::string_view unit = std::string_view(statement.id).substr(0, statement.id.find_last_of(".:"));
    unit_of.push_back(numbers.try_emplace(unit, numbers.size()).first->second);
  }
  SpectrumTally tally(numbers.size());
  for (const Product& product : spectra.products) {
    Bits units(numbers.size());
    executed(product).for_each([&](std::size_t statement) { units.set(unit_of[statement]); });
    tally.add(units, !product.failed);
  }
  std::vector<double> scores;
  scores.reserve(unit_of.size());
  for (const std::size_t unit : unit_of) scores.push_back(formula.score(tally.counts(unit)));
  return scores;
}

}  // namespace faultline::localization
