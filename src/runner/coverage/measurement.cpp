#include "runner/coverage/measurement.hpp"

#include "formats/spectra/spectra_lines.hpp"
#include "runner/coverage/instrumenting.hpp"
#include "runner/local/exhaustion.hpp"

namespace faultline::runner {

Measurement measure_tests(const build_systems::BuildContext& context, const CoverageRequest& request, Spectra blank,
                          const coverage::CoverageTools& tools, const TimeLimits& limits,
                          const std::filesystem::path& composed) {
  Measurement measurement;
  coverage::InstrumentedBuild build(tools, build_place(context),
                                    [&](const Notice& warning) { measurement.warnings.push_back(warning); });
  process::Environment extra;
  if (request.is_sanitized) extra["LSAN_OPTIONS"] = "detect_leaks=0";
  const auto run = [&](const std::string& test) {
    ++measurement.tests;
    const auto [step, counted_lines] =
        run_measured(context, build, test, coverage_slowdown * limits.for_test(test), extra);
    refuse_starved_test(step, context.folder);
    const TestRun result{test, step.passed(), StatementSet(counted_lines.covered), toolchain::signature_of(step),
                         counted_lines.stack};
    return step.verdict == toolchain::Verdict::unjudged ? std::nullopt : std::optional(result);
  };

  Product product{product_name(request), request.run->configuration};
  for (const std::string& test : request.run->listed) {
    const store::TestResult* plain = request.run->result_of(test);
    if (request.is_sanitized && (plain == nullptr || !plain->step.failed())) continue;
    if (auto result = run(test)) product.tests.push_back(std::move(*result));
  }
  const std::optional<TestRun> control = request.unlisted.empty() ? std::nullopt : run("faultline_no_such_test");
  for (const std::string& test : request.unlisted) {
    auto result = run(test);
    const bool really_ran = result && result->covers.any() && (!control || result->covers != control->covers);
    if (really_ran && !result->passed) product.tests.push_back(std::move(*result));
  }

  product.failed = count_failed_tests(product) > 0;
  blank.statements = build.statements();
  product.contains = Bits(blank.statements.size(), true);
  product.sources = keep_composed_sources(context, build, composed);
  blank.products.push_back(std::move(product));
  measurement.spectra = formats::spectra_line(blank);
  return measurement;
}

}  // namespace faultline::runner
