#include "hunt/locate/auditing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "false_pass/audit.hpp"
#include "hunt/locate/measuring.hpp"

namespace faultline::hunt {
namespace {

const runner::CoverageRequest& request_of(const Product& product, std::span<const runner::CoverageRequest> requests) {
  return *std::ranges::find(requests, product.name, runner::product_name);
}

bool shows(const TestRun& test, const Finding& finding) {
  const isolation::Symptom& symptom = finding.fault.symptom;
  return !test.passed && isolation::without_values({test.signature, test.name}) == isolation::without_values(symptom);
}

std::optional<FalsePass> proven(const Product& product, const runner::CoverageRequest& request,
                                const Finding& finding) {
  const auto proof = std::ranges::find_if(
      product.tests, [&](const TestRun& test) { return request.unlisted.contains(test.name) && shows(test, finding); });
  if (proof == product.tests.end()) return std::nullopt;
  return FalsePass{
      product.name,
      product.configuration,
      finding.number,
      true,
      1,
      {fmt::format("it does not list the test {}, which fails there when it is run all the same", proof->name)}};
}

/// Why a passing product that has the fault's line may only have missed the fault, or nothing. The fault's own test,
/// run and passed, speaks for a product unless it goes another way there.
std::string reason_for_doubt(const Spectra& spectra, const Product& product, const Finding& finding) {
  if (product.failed || finding.tests.empty() || finding.locations.empty()) return {};
  const FileLine& place = finding.locations.front().place;
  const auto statement = static_cast<std::size_t>(std::ranges::find(spectra.statements, place, &Statement::place) -
                                                  spectra.statements.begin());
  if (!product.contains.test(statement)) return {};
  if (std::ranges::count(product.tests, finding.fault.symptom.test, &TestRun::name) == 0)
    return fmt::format("it contains {}:{} but not the test {}", place.file, place.line, finding.fault.symptom.test);
  if (executed(product).test(statement)) return {};
  return fmt::format("it contains {}:{}, which none of its tests reaches", place.file, place.line);
}

std::optional<FalsePass> suspected(const Spectra& spectra, const false_pass::AuditedProduct& audited,
                                   const Finding& finding) {
  const Product& product = spectra.products[audited.product];
  const std::string reason = reason_for_doubt(spectra, product, finding);
  if (!audited.false_passing || reason.empty()) return std::nullopt;
  FalsePass pass{product.name, product.configuration, finding.number, false, audited.score, audited.reasons};
  pass.reasons.insert(pass.reasons.begin(), reason);
  return pass;
}

/// The audit slices every product, which takes long, so it is left out where it could not change the result.
bool is_audit_needed(const Spectra& spectra, std::span<const Finding> faults) {
  return !false_pass::obstacle_to_audit(spectra) && std::ranges::any_of(faults, [&](const Finding& finding) {
    return std::ranges::any_of(
        spectra.products, [&](const Product& product) { return !reason_for_doubt(spectra, product, finding).empty(); });
  });
}

}  // namespace

void drop_unrelated_failures(Spectra& spectra, std::span<const runner::CoverageRequest> requests,
                             std::span<const Finding> faults) {
  for (Product& product : spectra.products) {
    const runner::CoverageRequest& request = request_of(product, requests);
    std::erase_if(product.tests, [&](const TestRun& test) {
      return request.unlisted.contains(test.name) &&
             std::ranges::none_of(faults, [&](const Finding& finding) { return shows(test, finding); });
    });
    product.failed = count_failed_tests(product) > 0;
  }
}

void audit_measured_products(const Spectra& spectra, std::span<const runner::CoverageRequest> requests,
                             const localization::SlicerOf& slicer_of, std::uint64_t seed, HuntResult& result) {
  const false_pass::Audit audit =
      !is_audit_needed(spectra, result.faults)
          ? false_pass::Audit()
          : false_pass::audit_passes(spectra, false_pass::shipped_model(false_pass::AuditMethod::grouped, seed),
                                     slicer_of);
  for (Finding& finding : result.faults) {
    if (finding.tests.empty()) continue;
    std::vector<std::optional<FalsePass>> passes;
    passes.reserve(spectra.products.size() + audit.products.size());
    for (const Product& product : spectra.products)
      passes.push_back(proven(product, request_of(product, requests), finding));
    for (const false_pass::AuditedProduct& audited : audit.products)
      passes.push_back(suspected(spectra, audited, finding));

    Interaction needed = finding.fault.interaction;
    for (std::optional<FalsePass>& pass : passes) {
      if (!pass) continue;
      std::erase_if(needed, [&](Literal literal) { return !pass->configuration.has(literal); });
      result.false_passing.push_back(std::move(*pass));
    }
    if (needed != finding.fault.interaction) finding.exists_under = std::move(needed);
  }
}

}  // namespace faultline::hunt
