#include "hunt/locate/crashes.hpp"

#include <algorithm>

#include "project/project_files.hpp"
#include "support/pattern.hpp"

namespace faultline::hunt {
namespace {

bool is_native(const Spectra& spectra) {
  return std::ranges::any_of(spectra.sources.code,
                             [](const std::string& file) { return project::is_c_or_cpp_source(file); });
}

bool has_crashed(const TestRun& test) {
  static const Pattern orderly("(?i)assert|timed out|Sanitizer");
  return !test.passed && !orderly.occurs_in(test.signature) && (!test.stack.empty() || !test.covers.any());
}

/// Overwritten memory shows in other words whenever another option moves things about.
bool changes_its_words(const Finding& finding, std::span<const Finding> faults) {
  return std::ranges::count_if(faults, [&](const Finding& other) {
           return std::ranges::find_first_of(other.tests, finding.tests) != other.tests.end() &&
                  std::ranges::includes(other.fault.interaction, finding.fault.interaction);
         }) > 2;
}

}  // namespace

std::vector<runner::CoverageRequest> sanitized_requests(const Spectra& spectra,
                                                        std::span<const runner::CoverageRequest> measured,
                                                        std::span<const Finding> faults) {
  std::vector<runner::CoverageRequest> requests;
  // A build that ignores the flags for coverage ignores this one too.
  for (const Finding& finding :
       spectra.statements.empty() || !is_native(spectra) ? std::span<const Finding>() : faults) {
    const auto plain =
        std::ranges::find(measured, finding.example, [](const auto& each) { return each.run->configuration; });
    const auto product = std::ranges::find(spectra.products, finding.example, &Product::configuration);
    if (plain == measured.end() || product == spectra.products.end()) continue;
    const auto is_own_crash = [&](const TestRun& test) {
      return std::ranges::count(finding.tests, test.name) > 0 && has_crashed(test);
    };
    if ((std::ranges::any_of(product->tests, is_own_crash) || changes_its_words(finding, faults)) &&
        std::ranges::count(requests, plain->run, &runner::CoverageRequest::run) == 0)
      requests.push_back({.run = plain->run, .is_sanitized = true});
  }
  return requests;
}

std::map<FileLine, std::string> fold_in_sanitized(Spectra& spectra,
                                                  std::span<const runner::CoverageRequest> sanitized) {
  static const Pattern kind(R"(Sanitizer: ([\w-]+))");
  std::map<FileLine, std::string> reports;
  for (const runner::CoverageRequest& request : sanitized) {
    const auto own = std::ranges::find(spectra.products, runner::product_name(request), &Product::name);
    if (own == spectra.products.end()) continue;
    const std::vector<TestRun> tests = std::move(own->tests);
    spectra.products.erase(own);
    for (const TestRun& test : tests) {
      if (test.passed || test.stack.empty() || !kind.occurs_in(test.signature)) continue;
      reports[test.stack.front()] =
          "AddressSanitizer stops the test here: " + std::string(kind.capture(test.signature));
      for (Product& product : spectra.products) {
        const auto plain = std::ranges::find(product.tests, test.name, &TestRun::name);
        if (plain == product.tests.end() || plain->passed) continue;
        const bool is_same_run = product.configuration == request.run->configuration;
        if (!is_same_run && !has_crashed(*plain)) continue;
        if (is_same_run || !plain->covers.any())
          plain->covers = StatementSet(test.covers.bits(spectra.statements.size()) & product.contains);
        plain->stack = test.stack;
      }
    }
  }
  return reports;
}

}  // namespace faultline::hunt
