// Judges the passing products of one version. A product passes falsely if it contains the fault and its tests miss it,
// so the signs are of two kinds: it holds the code that failed tests point to, and its tests exercise that code weakly.
// evidence.cpp measures both, a classifier turns the measures into a score, and this file adds the reasons and the
// tests to try next.
#include "false_pass/audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "false_pass/evidence.hpp"
#include "support/wording.hpp"

namespace faultline::false_pass {
namespace {

/// An attribute is worth a mention in the upper half of its range among the passing products, and a share only
/// from a tenth.
constexpr double notable = 0.5;
constexpr double notable_share = 0.1;

std::string fault_reason(const Spectra& spectra, const Product& product, const FailureGroup& group,
                         std::size_t number) {
  const std::size_t statement =
      std::ranges::find_if(group.places, [&](const auto& place) { return product.contains.test(place.first); })->first;
  const std::size_t reaching =
      std::ranges::count_if(product.tests, [&](const TestRun& test) { return test.covers.test(statement); });
  return fmt::format("contains {}, a likely place of fault {}, {}", spectra.statements[statement].id, number,
                     reaching == 0 ? "which none of its tests reaches"
                                   : fmt::format("reached by {} without harm", counted(reaching, "test")));
}

/// Why the pass of PassEvidence::products[at] is doubted, as clauses about it, strongest first. Never empty.
std::vector<std::string> reasons_for_suspicion(const Spectra& spectra, const PassEvidence& evidence, std::size_t at) {
  const Product& product = spectra.products[evidence.products[at].product];
  const Attributes& attributes = evidence.products[at].attributes;
  std::vector<std::string> reasons;
  const std::vector<FailureGroup>& groups = evidence.diagnoses.front().groups;
  for (std::size_t index = 0; index < groups.size(); ++index) {
    if (groups[index].chance_within(product.contains) < notable) continue;
    reasons.push_back(fault_reason(spectra, product, groups[index], index + 1));
  }
  const auto mention = [&](AuditInput input, std::string reason) {
    if (evidence.inputs[at][index_of(input)] >= notable) reasons.push_back(std::move(reason));
  };
  const auto mention_share = [&](AuditInput input, double share, fmt::format_string<double> reason) {
    if (share >= notable_share) mention(input, fmt::format(reason, 100 * share));
  };
  mention_share(AuditInput::noncov, attributes.noncov, "its tests miss {:.0f}% of its suspicious statements");
  mention_share(AuditInput::iv, attributes.iv, "its tests miss {:.0f}% of the failing behaviours that it contains");
  mention_share(AuditInput::cr, attributes.cr, "{:.0f}% of its tests resemble ones that pass by coincidence");
  if (!reasons.empty()) return reasons;
  // These help a reader less, so they are given only if there is no other reason.
  mention(AuditInput::bscp, "its code is more suspicious than that of other passing products");
  mention(AuditInput::invol, "its suspicious statements affect much the same code as where they fail");
  mention(AuditInput::ddu, "its tests tell its statements apart less well than those of other passing products");
  if (reasons.empty()) reasons.emplace_back("no single sign stands out, but together they reach the threshold");
  return reasons;
}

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

/// By statement: the probability that it holds a fault.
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
