#include "cli/audit_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/output.hpp"
#include "support/wording.hpp"

namespace faultline::cli {
namespace {

std::vector<std::string> audited_statement_ids(const Spectra& spectra, const std::vector<std::size_t>& statements) {
  std::vector<std::string> ids;
  ids.reserve(statements.size());
  for (const std::size_t statement : statements) ids.push_back(spectra.statements[statement].id);
  return ids;
}

}  // namespace

void print_audit_json(const Spectra& spectra, const false_pass::Audit& audit, false_pass::AuditMethod method) {
  using Json = nlohmann::ordered_json;
  Json products = Json::array();
  for (const false_pass::AuditedProduct& audited : audit.products) {
    const auto& [bscp, invol, noncov, ddu, iv, cr] = audited.attributes;
    Json attributes{{"bscp", bscp}, {"noncov", noncov}, {"ddu", ddu}, {"iv", iv}, {"cr", cr}};
    if (audit.used_slices) attributes["invol"] = invol;
    products.push_back({{"name", spectra.products[audited.product].name},
                        {"false_passing", audited.false_passing},
                        {"score", audited.score},
                        {"attributes", attributes},
                        {"reasons", audited.reasons},
                        {"missed_statements", audited_statement_ids(spectra, audited.missed_statements)},
                        {"missed_tests", audited.missed_tests}});
  }
  Json faults = Json::array();
  for (const false_pass::SuspectedFault& fault : audit.faults) {
    faults.push_back({{"tests", fault.tests}, {"statements", audited_statement_ids(spectra, fault.statements)}});
  }
  print_json({{"version", spectra.version},
              {"method", false_pass::name_of(method)},
              {"slices", audit.used_slices},
              {"products", products},
              {"faults", faults}});
}

std::string audited_version_prefix(const Spectra& spectra) {
  return spectra.version.empty() ? "" : spectra.version + ": ";
}

void print_audit_text(const Spectra& spectra, const false_pass::Audit& audit) {
  std::vector<false_pass::AuditedProduct> suspects;
  std::ranges::copy_if(audit.products, std::back_inserter(suspects), &false_pass::AuditedProduct::false_passing);
  std::ranges::stable_sort(suspects, std::greater{}, &false_pass::AuditedProduct::score);
  fmt::print("{}{} of {} probably hide{} a fault\n", audited_version_prefix(spectra), suspects.size(),
             counted(audit.products.size(), "passing product"), suspects.size() == 1 ? "s" : "");
  for (std::size_t index = 0; index < audit.faults.size(); ++index) {
    const false_pass::SuspectedFault& fault = audit.faults[index];
    fmt::print("  fault {} fails {}\n    likely at {}\n", index + 1, some_of(fault.tests),
               some_of(audited_statement_ids(spectra, fault.statements)));
  }
  for (const false_pass::AuditedProduct& suspect : suspects) {
    fmt::print("  {}    score {:.2f}\n", spectra.products[suspect.product].name, suspect.score);
    for (const std::string& reason : suspect.reasons) fmt::print("    {}\n", reason);
    if (!suspect.missed_statements.empty()) {
      fmt::print("    never executed: {}\n", some_of(audited_statement_ids(spectra, suspect.missed_statements)));
    }
    if (!suspect.missed_tests.empty()) fmt::print("    add a test like: {}\n", some_of(suspect.missed_tests));
  }
}

}  // namespace faultline::cli
