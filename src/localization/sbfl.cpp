// Spectrum-based fault localization: a statement is suspicious if failed tests execute it and passed tests do not. Four
// counts sum that up, and each published formula is one way to weigh them against each other.
//
// A zero denominator makes the whole score 0. That and the other exceptions are those of VarCop's released program,
// which the published ranks reflect.
#include "localization/sbfl.hpp"

#include <array>
#include <cmath>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "support/wording.hpp"

namespace faultline::localization {
namespace {

double ratio(double numerator, double denominator) { return denominator == 0 ? 0 : numerator / denominator; }
double failed(const RunCounts& c) { return c.ef + c.nf; }
double passed(const RunCounts& c) { return c.ep + c.np; }
double runs(const RunCounts& c) { return failed(c) + passed(c); }
double executing(const RunCounts& c) { return c.ef + c.ep; }
double avoiding(const RunCounts& c) { return c.nf + c.np; }
double agreeing(const RunCounts& c) { return c.ef + c.np; }
double disagreeing(const RunCounts& c) { return c.nf + c.ep; }
double cross(const RunCounts& c) { return c.ef * c.np - c.nf * c.ep; }
double margins(const RunCounts& c) { return executing(c) * avoiding(c) * failed(c) * passed(c); }
double scott_numerator(const RunCounts& c) { return 4 * cross(c) - (c.nf - c.ep) * (c.nf - c.ep); }

double tarantula(const RunCounts& c) {
  if (failed(c) == 0 || passed(c) == 0) return 0;
  return ratio(c.ef / failed(c), c.ef / failed(c) + c.ep / passed(c));
}

double dstar(const RunCounts& c) {
  if (c.ef == 0) return 0;
  return disagreeing(c) == 0 ? 1000 : c.ef * c.ef / disagreeing(c);
}

double ample2(const RunCounts& c) {
  if (failed(c) == 0) return 0;
  return passed(c) == 0 ? 1 : c.ef / failed(c) - c.ep / passed(c);
}

double rogot1(const RunCounts& c) {
  const double executed = 2 * c.ef + disagreeing(c);
  const double avoided = 2 * c.np + disagreeing(c);
  return executed == 0 || avoided == 0 ? 0 : (c.ef / executed + c.np / avoided) / 2;
}

double rogot2(const RunCounts& c) {
  if (executing(c) == 0 || failed(c) == 0) return 0;
  const double failures = c.ef / executing(c) + c.ef / failed(c);
  if (passed(c) == 0 || avoiding(c) == 0) return failures / 4;
  return (failures + c.np / passed(c) + c.np / avoiding(c)) / 4;
}

double zoltar(const RunCounts& c) { return c.ef == 0 ? 0 : c.ef / (failed(c) + c.ep + 10000 * c.ep * c.nf / c.ef); }
double kulczynski2(const RunCounts& c) { return c.ef == 0 ? 0 : (c.ef / failed(c) + c.ef / executing(c)) / 2; }

constexpr std::array<SbflFormula, 30> all_sbfl_formulas{{
    {"Tarantula", tarantula},
    {"Ochiai", [](const RunCounts& c) { return ratio(c.ef, std::sqrt(failed(c) * executing(c))); }},
    {"Op2", [](const RunCounts& c) { return c.ef - c.ep / (passed(c) + 1); }},
    {"Barinel", [](const RunCounts& c) { return executing(c) == 0 ? 0 : 1 - c.ep / executing(c); }},
    {"Dstar", dstar},
    {"Russell_rao", [](const RunCounts& c) { return ratio(c.ef, runs(c)); }},
    {"Simple_matching", [](const RunCounts& c) { return ratio(agreeing(c), runs(c)); }},
    {"Rogers_tanimoto", [](const RunCounts& c) { return ratio(agreeing(c), agreeing(c) + 2 * disagreeing(c)); }},
    {"Ample2", ample2},
    {"Jaccard", [](const RunCounts& c) { return ratio(c.ef, c.ef + disagreeing(c)); }},
    {"Cohen",
     [](const RunCounts& c) { return ratio(2 * cross(c), executing(c) * passed(c) + failed(c) * avoiding(c)); }},
    {"Scott",
     [](const RunCounts& c) {
       return ratio(scott_numerator(c), (2 * c.ef + disagreeing(c)) * (2 * c.np + disagreeing(c)));
     }},
    {"Rogot1", rogot1},
    {"Geometric_mean", [](const RunCounts& c) { return ratio(cross(c), std::sqrt(margins(c))); }},
    {"M2", [](const RunCounts& c) { return ratio(c.ef, agreeing(c) + 2 * disagreeing(c)); }},
    {"Wong1", [](const RunCounts& c) { return c.ef; }},
    {"Sokal", [](const RunCounts& c) { return ratio(2 * agreeing(c), 2 * agreeing(c) + disagreeing(c)); }},
    {"Sorensen_dice", [](const RunCounts& c) { return ratio(2 * c.ef, 2 * c.ef + disagreeing(c)); }},
    {"Dice", [](const RunCounts& c) { return ratio(2 * c.ef, c.ef + disagreeing(c)); }},
    {"Humman", [](const RunCounts& c) { return ratio(agreeing(c) - disagreeing(c), runs(c)); }},
    {"Wong2", [](const RunCounts& c) { return c.ef - c.ep; }},
    {"Euclid", [](const RunCounts& c) { return std::sqrt(agreeing(c)); }},
    {"Zoltar", zoltar},
    {"Rogot2", rogot2},
    {"Hamming", agreeing},
    {"Fleiss", [](const RunCounts& c) { return ratio(scott_numerator(c), 2 * runs(c)); }},
    {"Anderberg", [](const RunCounts& c) { return ratio(c.ef, c.ef + 2 * disagreeing(c)); }},
    {"Goodman", [](const RunCounts& c) { return ratio(2 * c.ef - disagreeing(c), 2 * c.ef + disagreeing(c)); }},
    {"Harmonic_mean",
     [](const RunCounts& c) {
       return ratio(cross(c) * (executing(c) * avoiding(c) + failed(c) * passed(c)), margins(c));
     }},
    {"Kulczynski2", kulczynski2},
}};

}  // namespace

std::span<const SbflFormula> sbfl_formulas() { return all_sbfl_formulas; }

SbflFormula sbfl_formula(std::string_view name) {
  std::vector<std::string> names;
  names.reserve(all_sbfl_formulas.size());
  for (const SbflFormula& formula : sbfl_formulas()) names.emplace_back(formula.name);
  return all_sbfl_formulas[choose("formula", lower_case(name) == "hamann" ? "Humman" : name, names)];
}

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
