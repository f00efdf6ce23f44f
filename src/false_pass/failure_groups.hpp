#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "false_pass/behaviours.hpp"

// Groups failed tests by the fault behind them, from coverage alone. A diagnosis is a smallest set of places such that
// every failed test executes one. It is likelier the fewer places it needs and the fewer passing tests execute them,
// as in Abreu, Zoeteweij and van Gemund's Barinel, but with each place's rate of failure integrated out.
namespace faultline::false_pass {

/// Failed tests that one fault explains.
struct FailureGroup {
  std::vector<std::size_t> behaviours;  ///< indexes into Behaviours::all
  /// The statements that may hold the fault, likeliest first. The chances add up to 1.
  std::vector<std::pair<std::size_t, double>> places;

  /// The probability that the fault lies among these statements.
  [[nodiscard]] double chance_within(const Bits& statements) const;
};

struct Diagnosis {
  double chance = 0;
  std::vector<FailureGroup> groups;
};

/// The likeliest first; their chances add up to 1. Some failed test must execute something.
std::vector<Diagnosis> diagnose(const Spectra& spectra, const Behaviours& behaviours);

/// The probability that at least one of the faults lies among these statements.
double chance_of_fault_within(const std::vector<Diagnosis>& diagnoses, const Bits& statements);

}  // namespace faultline::false_pass
