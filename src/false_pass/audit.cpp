#include "false_pass/audit.hpp"

#include <algorithm>
#include <set>

#include "false_pass/reasons.hpp"

namespace faultline::false_pass {
namespace {

/// By behaviour: the names of the failed tests that have it.
using FailedNames = std::vector<std::set<std::string>>;

FailedNames failed_names(const Spectra& spectra, const Behaviours& behaviours) {
  FailedNames names(behaviours.all.size());
  for (std::size_t product = 0; product < spectra.products.size(); ++product) {
    const std::vector<TestRun>& tests = spectra.products[product].tests;
    for (std::size_t test = 0; test < tests.size(); ++test) {
      if (!tests[test].passed) names[behaviours.of_test[product][test]].insert(tests[test].name);
    }
  }
  return names;
}

std::vector<std::string> names_of(const std::vector<std::size_t>& behaviours, const FailedNames& names) {
  std::set<std::string> all;
  for (const std::size_t behaviour : behaviours) all.insert(names[behaviour].begin(), names[behaviour].end());
  return {all.begin(), all.end()};
}

/// By statement: that it holds a fault.
std::vector<double> fault_chances(const PassEvidence& evidence) {
  std::vector<double> chances(evidence.behaviours.suspicious.size());
  for (const Diagnosis& diagnosis : evidence.diagnoses) {
    for (const FailureGroup& group : diagnosis.groups) {
      for (const auto& [statement, chance] : group.places) chances[statement] += diagnosis.chance * chance;
    }
  }
  return chances;
}

}  // namespace

Audit audit_passes(const Spectra& spectra, const AuditModel& model, const localization::SlicerOf& slicer_of,
                   double threshold) {
  if (const auto obstacle = obstacle_to_audit(spectra)) throw UnfinishedError(*obstacle);
  const PassEvidence evidence = gather_evidence(spectra, model.with_slices ? slicer_of : localization::SlicerOf{});
  const FailedNames names = failed_names(spectra, evidence.behaviours);
  const std::vector<double> chances = fault_chances(evidence);

  Audit audit{.used_slices = evidence.has_slices};
  for (const FailureGroup& group : evidence.diagnoses.front().groups) {
    SuspectedFault& fault = audit.faults.emplace_back(SuspectedFault{names_of(group.behaviours, names)});
    for (const auto& [statement, chance] : group.places) fault.statements.push_back(statement);
  }
  for (std::size_t at = 0; at < evidence.products.size(); ++at) {
    const MeasuredProduct& measured = evidence.products[at];
    const double score = model.detector(evidence.has_slices).score(evidence.inputs[at]);
    AuditedProduct& audited =
        audit.products.emplace_back(AuditedProduct{measured.product, score, score >= threshold, measured.attributes});
    if (!audited.false_passing) continue;
    const Product& product = spectra.products[measured.product];
    audited.reasons = reasons_for_suspicion(spectra, evidence, at);
    audited.missed_statements = ((evidence.behaviours.suspicious & product.contains) - executed(product)).indexes();
    std::ranges::stable_sort(audited.missed_statements, std::greater{},
                             [&](std::size_t index) { return chances[index]; });
    audited.missed_tests = names_of(measured.missed_behaviours, names);
  }
  return audit;
}

Spectra without_suspects(Spectra spectra, const Audit& audit) {
  Bits suspects(spectra.products.size());
  for (const AuditedProduct& audited : audit.products) suspects.set(audited.product, audited.false_passing);
  std::vector<Product> kept;
  (~suspects).for_each([&](std::size_t index) { kept.push_back(std::move(spectra.products[index])); });
  spectra.products = std::move(kept);
  return spectra;
}

}  // namespace faultline::false_pass
