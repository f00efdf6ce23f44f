#include "runner/ordered/forecast.hpp"

#include <algorithm>

namespace faultline::runner {
namespace {

/// Guesses the tests of a product that is not built.
class ListingGuesser {
 public:
  ListingGuesser(std::span<const store::Run> runs, TestCatalogue& catalogue, const store::TrackRecords& records)
      : catalogue_(catalogue) {
    for (const store::Run& run : runs) {
      if (run.listed.empty()) continue;
      for (const std::string& name : run.listed)
        has_source_[name] |= catalogue.source(run.configuration, name) != nullptr;
      for (std::string& name : catalogue.names(run.configuration)) accounted_for_.insert(std::move(name));
    }
    if (!has_source_.empty()) return;
    for (const auto& [name, record] : records.by_test) {
      if (name != store::the_build) has_source_[name] = false;
    }
  }

  [[nodiscard]] std::vector<std::string> guess(const Configuration& configuration) const {
    std::vector<std::string> names;
    std::set<const source::Function*> scripts;
    for (const auto& [name, has_source] : has_source_) {
      const auto source = catalogue_.source(configuration, name);
      if (source) scripts.insert(source->script.get());
      if (source || !has_source) names.push_back(name);
    }
    for (std::string& name : catalogue_.names(configuration)) {
      if (!accounted_for_.contains(name) && !scripts.contains(catalogue_.source(configuration, name)->script.get()))
        names.push_back(std::move(name));
    }
    return names;
  }

 private:
  TestCatalogue& catalogue_;
  std::map<std::string, bool> has_source_;  ///< for each name that was listed
  std::set<std::string> accounted_for_;     ///< the tests in the sources of the products that have listed theirs
};

double mean_build_seconds(std::span<const store::Run> runs, const store::TrackRecords& records) {
  store::TrackRecord builds;
  for (const store::Run& run : runs) {
    if (!run.build || !run.build->passed() || run.build->seconds == 0) continue;
    ++builds.runs;
    builds.total_seconds += run.build->seconds;
  }
  return builds.mean_seconds().value_or(records.of(store::the_build).mean_seconds().value_or(1));
}

void add_history(reduction::Suites& suites, const store::TrackRecords& records) {
  std::set<std::string> placed;
  for (reduction::TestEntry& entry : suites.entries) {
    const store::TrackRecord here = records.of(suites.products[entry.product].configuration, entry.test);
    entry.earlier_runs = here.runs;
    entry.earlier_failures = here.failures;
    if (here.failures > 0) placed.insert(entry.test);
    if (entry.test != store::the_build) entry.seconds = (here.runs > 0 ? here : records.of(entry.test)).mean_seconds();
  }
  // A test that failed only in configurations outside this sample may fail in any of these.
  for (reduction::TestEntry& entry : suites.entries) {
    if (!placed.contains(entry.test) && records.of(entry.test).failures > 0) entry.earlier_failures = 1;
  }
}

/// A test that has run costs nothing more, so the order takes it first and goes on from what it showed.
void settle_costs(reduction::Suites& suites, std::span<const store::Run> runs) {
  std::map<std::pair<std::size_t, std::string_view>, double> measured;
  for (std::size_t product = 0; product < runs.size(); ++product) {
    for (const store::TestResult& result : runs[product].results)
      measured[{product, result.name}] = result.step.seconds;
  }
  for (reduction::TestEntry& entry : suites.entries) {
    if (const auto found = measured.find({entry.product, entry.test}); found != measured.end())
      entry.seconds = found->second;
  }
  const std::vector<double> seconds = reduction::expected_seconds(suites);
  for (std::size_t at = 0; at < seconds.size(); ++at) {
    reduction::TestEntry& entry = suites.entries[at];
    entry.seconds = entry.test == store::the_build || measured.contains({entry.product, entry.test}) ? 0 : seconds[at];
  }
}

}  // namespace

reduction::Suites forecast_suites(std::span<const store::Run> runs, TestCatalogue& catalogue,
                                  const store::TrackRecords& records, reduction::OrderMethod method) {
  const ListingGuesser guesser(runs, catalogue, records);
  const double build_seconds = mean_build_seconds(runs, records);
  reduction::Suites suites;
  for (const store::Run& run : runs) {
    const std::size_t product = suites.products.size();
    const bool is_known = run.finished || run.listing;
    suites.products.push_back({std::to_string(product + 1), run.configuration, is_known ? 0 : build_seconds});
    const std::vector<std::string> names = is_known ? run.listed : guesser.guess(run.configuration);
    if (names.empty() || method == reduction::OrderMethod::search)
      suites.entries.push_back({product, store::the_build});
    for (const std::string& name : names)
      suites.entries.push_back({product, name, catalogue.source(run.configuration, name)});
  }
  add_history(suites, records);
  settle_costs(suites, runs);
  return suites;
}

}  // namespace faultline::runner
