#include "evaluation/baseline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "runner/coverage/instrumenting.hpp"
#include "support/parallel.hpp"

namespace faultline::evaluation {
namespace {

struct BaselineRun {
  toolchain::Step step;  ///< of the build, or of the listing
  std::vector<std::pair<std::string, runner::MeasuredTest>> tests;
};

BaselineRun try_product(MeasuredBuild& build, const ProjectCopy& project) {
  BaselineRun trial{build.build(true)};
  if (!trial.step.passed()) return trial;
  const build_systems::Listing listing = build.context().list_tests(project.limits.for_build());
  trial.step = listing.step;
  for (const std::string& test : listing.tests) trial.tests.emplace_back(test, build.run(test, {}));
  return trial;
}

/// In the order of their places, whichever build met them first.
void number_statements(Baseline& baseline) {
  std::set<std::pair<FileLine, std::string>> all;
  for (const MeasuredBuild& build : baseline.builds) {
    for (const Statement& statement : build.coverage().statements()) all.emplace(statement.place, statement.id);
  }
  for (const auto& [place, id] : all) {
    if (baseline.numbers.emplace(id, baseline.numbers.size()).second)
      baseline.spectra.statements.push_back({id, place});
  }
}

void add_product(Baseline& baseline, MeasuredBuild& build, const BaselineRun& trial, const ProjectCopy& project) {
  Product product{build.name(), build.context().configuration, false, Bits(baseline.spectra.statements.size())};
  const std::vector<Statement> statements = build.coverage().statements();
  for (const Statement& statement : statements) product.contains.set(baseline.numbers.at(statement.id));
  for (const auto& [test, result] : trial.tests) {
    if (result.step.passed()) product.tests.push_back(build.numbered(test, result, baseline.numbers));
    baseline.unsound_tests += result.step.failed() ? 1 : 0;
  }
  // Kept now, before switches are written into the composed files.
  product.sources =
      runner::keep_composed_sources(build.context(), build.coverage(), project.composed_sources(build.name()));
  for (auto& [place, statement] : product.sources.composed) statement = baseline.numbers.at(statements[statement].id);
  baseline.spectra.products.push_back(std::move(product));
}

}  // namespace

Baseline run_baseline(ProjectCopy& project, const Sample& sample, std::size_t jobs) {
  std::vector<MeasuredBuild> builds;
  const std::size_t digits = std::to_string(sample.size()).size();
  for (const Configuration& configuration : sample) {
    builds.emplace_back(project, fmt::format("product-{:0{}}", builds.size() + 1, digits), configuration);
  }
  std::vector<BaselineRun> trials(builds.size());
  run_in_parallel(builds.size(), jobs, project.stop, [&](std::size_t item, std::size_t, const std::stop_token&) {
    trials[item] = try_product(builds[item], project);
  });
  if (project.stop.stop_requested()) throw Stopped();

  Baseline baseline{.spectra = runner::empty_spectra(project.original(), project.files())};
  std::vector<const BaselineRun*> built;
  for (std::size_t item = 0; item < builds.size(); ++item) {
    if (!trials[item].step.passed()) continue;
    baseline.builds.push_back(std::move(builds[item]));
    built.push_back(&trials[item]);
  }
  if (built.empty()) {
    throw UnfinishedError("no configuration of the sample builds and lists its tests; the first one printed:\n" +
                              trials.front().step.error_lines,
                          "find the cause with 'faultline hunt'");
  }
  baseline.unbuilt_products = builds.size() - built.size();
  number_statements(baseline);
  for (std::size_t at = 0; at < built.size(); ++at) add_product(baseline, baseline.builds[at], *built[at], project);
  if (std::ranges::none_of(baseline.spectra.products, [](const Product& product) { return executed(product).any(); })) {
    throw UnfinishedError("no passing test executes any of the code that [source] names",
                          "check the patterns, and that C and C++ are compiled and linked with $FAULTLINE_CFLAGS");
  }
  return baseline;
}

}  // namespace faultline::evaluation
