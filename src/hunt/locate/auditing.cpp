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

/// The fault's own test, run and passed, speaks for a product unless it goes another way there.
std::optional<FalsePass> suspected(const Spectra& spectra, const false_pass::AuditedProduct& audited,
                                   const Finding& finding) {
  if (!audited.false_passing || finding.locations.empty()) return std::nullopt;
  const Product& product = spectra.products[audited.product];
  const FileLine& place = finding.locations.front().place;
  const auto statement = static_cast<std::size_t>(std::ranges::find(spectra.statements, place, &Statement::place) -
                                                  spectra.statements.begin());
  if (!product.contains.test(statement)) return std::nullopt;
  const bool lacks_the_test = std::ranges::count(product.tests, finding.fault.symptom.test, &TestRun::name) == 0;
  if (executed(product).test(statement) && !lacks_the_test) return std::nullopt;
  FalsePass pass{product.name, product.configuration, finding.number, false, audited.score, audited.reasons};
  pass.reasons.insert(
      pass.reasons.begin(),
      lacks_the_test
          ? fmt::format("it contains {}:{} but not the test {}", place.file, place.line, finding.fault.symptom.test)
          : fmt::format("it contains {}:{}, which none of its tests reaches", place.file, place.line));
  return pass;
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
      false_pass::obstacle_to_audit(spectra)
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
