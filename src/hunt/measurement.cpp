#include "hunt/measurement.hpp"

#include <fmt/core.h>

#include "execution/exhaustion.hpp"
#include "execution/signature.hpp"
#include "formats/spectra/spectra_lines.hpp"
#include "hunt/build_trees.hpp"
#include "hunt/instrumenting.hpp"
#include "hunt/run_log.hpp"

namespace faultline {
namespace {

/// Coverage, and the lack of optimisation that goes with it, slow a program down.
constexpr double slowdown = 5;

/// gcov expands "%p" in a path; LD_PRELOAD splits one at a colon, and the options of a Java agent at a comma.
std::optional<TemporaryFolder> stand_in_for(const std::filesystem::path& workplace) {
  if (workplace.string().find_first_of("%:;,=$\"") == std::string::npos) return std::nullopt;
  return std::make_optional<TemporaryFolder>();
}

void run_tests(const TimeLimits& limits, const Witness& witness, const Site& site, coverage::InstrumentedBuild& build,
               Product& product, Measurement& measurement) {
  const auto run = [&](const std::string& test) {
    ++measurement.tests;
    const auto [step, coverage] = run_measured(site, build, test, slowdown * limits.for_test(test));
    refuse_starved_test(step, site.folder);
    const TestRun result{test, step.passed(), StatementSet(coverage.covered), step.failed() ? test_signature(step) : "",
                         coverage.stack};
    return step.verdict == Verdict::unjudged ? std::nullopt : std::optional(result);
  };
  for (const std::string& test : witness.run->listed) {
    if (auto result = run(test)) product.tests.push_back(std::move(*result));
  }
  if (witness.borrowed.empty()) return;
  const std::optional<TestRun> control = run("faultline_no_such_test");
  for (const std::string& test : witness.borrowed) {
    auto result = run(test);
    const bool really_ran = result && result->covers.any() && (!control || result->covers != control->covers);
    if (really_ran && !result->passed) product.tests.push_back(std::move(*result));
  }
}

}  // namespace

std::string product_name(const Witness& witness) { return fmt::format("run-{}", witness.run->id); }

Gauge::Gauge(const Project& project, const StateFolder& state, const StateFolder& workplace, const TimeLimits& limits,
             const Spectra& blank)
    : project_(project),
      state_(state),
      workplace_(workplace),
      limits_(limits),
      blank_(blank),
      stand_in_(stand_in_for(workplace.path())),
      tools_(stand_in_ ? stand_in_->path() : workplace.path()) {}

Measurement Gauge::measure(const Witness& witness, const std::stop_token& stop) const {
  const Run& run = *witness.run;
  const std::filesystem::path folder =
      (stand_in_ ? stand_in_->path() : workplace_.builds()) / fmt::format("coverage-{}", run.id);
  remove_tree(folder);
  std::filesystem::create_directories(workplace_.run(run.id));
  Site site(project_, run.configuration, folder / "build", workplace_.configuration(run.id), stop);
  instrument(site);
  const Step built =
      RunLog(workplace_.log(run.id), site).record("build with coverage", site.build(slowdown * limits_.for_build()));
  refuse_starved_build(built, site.folder);
  Measurement measurement;
  Spectra spectra = blank_;
  if (built.passed()) {
    coverage::InstrumentedBuild build(tools_, build_place(site),
                                      [&](const Notice& warning) { measurement.warnings.push_back(warning); });
    Product product{product_name(witness), run.configuration};
    run_tests(limits_, witness, site, build, product, measurement);
    product.failed = count_failed_tests(product) > 0;
    spectra.statements = build.statements();
    product.contains = Bits(spectra.statements.size(), true);
    product.sources = keep_composed_sources(site, build, state_.run(run.id) / "composed");
    spectra.products.push_back(std::move(product));
    remove_tree(folder);
  } else {
    measurement.warnings.push_back(
        {"a configuration that builds does not build with coverage: " + build_signatures(built).front(),
         "pass $FAULTLINE_CFLAGS to the linker as well as to the compiler"});
  }
  measurement.spectra = formats::spectra_line(spectra);
  return measurement;
}

}  // namespace faultline
