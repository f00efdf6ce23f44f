#include "false_pass/reasons.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/wording.hpp"

namespace faultline::false_pass {
namespace {

/// An attribute is worth a mention in the upper half of its range among the passing products, and a share only
/// from a tenth.
constexpr double notable = 0.5;
constexpr double notable_share = 0.1;

std::string about_fault(const Spectra& spectra, const Product& product, const FailureGroup& group, std::size_t number) {
  const std::size_t statement =
      std::ranges::find_if(group.places, [&](const auto& place) { return product.contains.test(place.first); })->first;
  const std::size_t reaching =
      std::ranges::count_if(product.tests, [&](const TestRun& test) { return test.covers.test(statement); });
  return fmt::format("contains {}, a likely place of fault {}, {}", spectra.statements[statement].id, number,
                     reaching == 0 ? "which none of its tests reaches"
                                   : fmt::format("reached by {} without harm", counted(reaching, "test")));
}

}  // namespace

std::vector<std::string> reasons_for_suspicion(const Spectra& spectra, const PassEvidence& evidence, std::size_t at) {
  const Product& product = spectra.products[evidence.products[at].product];
  const Attributes& attributes = evidence.products[at].attributes;
  std::vector<std::string> reasons;
  const std::vector<FailureGroup>& groups = evidence.diagnoses.front().groups;
  for (std::size_t index = 0; index < groups.size(); ++index) {
    if (groups[index].chance_within(product.contains) < notable) continue;
    reasons.push_back(about_fault(spectra, product, groups[index], index + 1));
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
  // These say less to a reader, so they speak only when nothing else does.
  mention(AuditInput::bscp, "its code is more suspicious than that of other passing products");
  mention(AuditInput::invol, "its suspicious statements affect much the same code as where they fail");
  mention(AuditInput::ddu, "its tests tell its statements apart less well than those of other passing products");
  if (reasons.empty()) reasons.emplace_back("no single sign stands out, but together they reach the threshold");
  return reasons;
}

}  // namespace faultline::false_pass
