#include "false_pass/evidence.hpp"

#include <algorithm>
#include <cmath>

#include "false_pass/attributes.hpp"

namespace faultline::false_pass {
namespace {

/// Chances are kept this far from 0 and 1: even a very sure diagnosis must not outweigh all attributes.
constexpr double least_chance = 0.01;

double scaled_log_odds(double chance) {
  const double kept = std::clamp(chance, least_chance, 1 - least_chance);
  return std::log(kept / (1 - kept)) / std::log((1 - least_chance) / least_chance);
}

/// For each group, the statements that all its tests execute.
std::vector<Bits> common_statements(const Diagnosis& diagnosis, const Behaviours& behaviours) {
  std::vector<Bits> all;
  for (const FailureGroup& group : diagnosis.groups) {
    Bits& common = all.emplace_back(behaviours.suspicious);
    for (const std::size_t index : group.behaviours) common &= behaviours.all[index].covers->bits(common.size());
  }
  return all;
}

/// A constant attribute becomes 0.
void scale_attributes(std::vector<AuditInputs>& inputs) {
  constexpr double rounding_noise = 1e-12;
  for (std::size_t column = 0; column <= index_of(AuditInput::cr); ++column) {
    const auto [least, most] = std::ranges::minmax(inputs, {}, [&](const AuditInputs& row) { return row[column]; });
    const double range = most[column] - least[column];
    for (AuditInputs& row : inputs) row[column] = range < rounding_noise ? 0 : (row[column] - least[column]) / range;
  }
}

}  // namespace

std::optional<std::string> obstacle_to_audit(const Spectra& spectra) {
  const auto any_product = [&](auto holds) { return std::ranges::any_of(spectra.products, holds); };
  if (!any_product([](const Product& product) { return product.failed; })) {
    return "no product fails, so there is no known fault that a pass could hide";
  }
  if (!any_product([](const Product& product) { return !product.failed; })) return "no product passes";
  if (!any_product([](const Product& product) { return executed_by_failed_tests(product).any(); })) {
    return "no failed test has coverage, so no statement is suspicious";
  }
  if (!any_product([](const Product& product) { return product.tests.size() > 1; })) {
    return "no product has more than one test, which is too little to judge; record coverage for each test apart";
  }
  return std::nullopt;
}

PassEvidence gather_evidence(const Spectra& spectra, const localization::SlicerOf& slicer_of) {
  PassEvidence evidence{Behaviours(spectra)};
  const Behaviours& behaviours = evidence.behaviours;
  evidence.diagnoses = diagnose(spectra, behaviours);
  evidence.products = measure_attributes(spectra, behaviours);
  evidence.has_slices = slicer_of && measure_involvement(spectra, behaviours.suspicious, slicer_of, evidence.products);

  const std::vector<Bits> common = common_statements(evidence.diagnoses.front(), behaviours);
  for (const MeasuredProduct& measured : evidence.products) {
    const Bits& contains = spectra.products[measured.product].contains;
    const auto& [bscp, invol, noncov, ddu, iv, cr] = measured.attributes;
    const bool whole_group = std::ranges::any_of(common, [&](const Bits& bits) { return bits.is_subset_of(contains); });
    evidence.inputs.push_back({bscp, invol, noncov, ddu, iv, cr,
                               scaled_log_odds(chance_of_fault_within(evidence.diagnoses, contains)),
                               whole_group ? 1.0 : 0.0});
  }
  scale_attributes(evidence.inputs);
  return evidence;
}

}  // namespace faultline::false_pass
