#include "hunt/measuring.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "formats/spectra/spectra_lines.hpp"
#include "hunt/cluster.hpp"
#include "spectra/statement_table.hpp"
#include "support/parallel.hpp"
#include "support/wording.hpp"

namespace faultline {
namespace {

namespace fs = std::filesystem;

/// Named after all that it depends on besides the run itself.
fs::path spectrum_file(const Campaign& campaign, const Witness& witness, const Spectra& spectra) {
  const std::string inputs =
      fmt::format("{}\n\n{}\n\n{}\n\n{}", fmt::join(spectra.sources.code, "\n"), fmt::join(spectra.features, "\n"),
                  fmt::join(witness.borrowed, "\n"), campaign.state().path().string());
  return campaign.state().run(witness.run->id) /
         fmt::format("spectrum-{:016x}.jsonl", std::hash<std::string>()(inputs));
}

/// Gives the product's statements their numbers in the table.
Product renumbered(Product product, std::span<const Statement> statements, StatementTable& table) {
  std::vector<std::uint32_t> numbers;
  for (const Statement& statement : statements) numbers.push_back(table.number(statement));
  product.contains = StatementSet(numbers).bits(table.size());
  for (TestRun& test : product.tests) {
    std::vector<std::uint32_t> covered;
    test.covers.for_each([&](std::size_t statement) { covered.push_back(numbers[statement]); });
    test.covers = StatementSet(covered);
  }
  for (ComposedLine& line : product.sources.composed) line.statement = numbers[line.statement];
  return product;
}

void note_differences(const Run& run, const Product& product, HuntResult& result) {
  for (const TestRun& test : product.tests) {
    const auto plain = std::ranges::find(run.results, test.name, &TestResult::name);
    if (plain == run.results.end() || plain->step.passed() == test.passed || !plain->flaky_signature.empty()) continue;
    result.changed_by_coverage.push_back({test.name, run.configuration, test.passed});
  }
}

/// Tells `take` of one witness at a time.
void measure_each(const Campaign& campaign, std::span<const Witness> witnesses, const Spectra& spectra,
                  const std::function<void(std::size_t, const Measurement&)>& take) {
  if (campaign.cluster() != nullptr) return campaign.cluster()->measure(witnesses, take);
  const StateFolder& state = campaign.state();
  const Gauge gauge(campaign.project(), state, state, campaign.runner().limits(), spectra);
  std::mutex reporting;
  run_in_parallel(witnesses.size(), campaign.options().jobs, campaign.options().stop,
                  [&](std::size_t item, std::size_t, const std::stop_token& stop) {
                    const Measurement measurement = gauge.measure(witnesses[item], stop);
                    const std::scoped_lock lock(reporting);
                    take(item, measurement);
                  });
}

}  // namespace

void measure(const Campaign& campaign, std::span<const Witness> witnesses, Spectra& spectra, HuntResult& result) {
  const HuntOptions& options = campaign.options();
  std::vector<Spectra> parts(witnesses.size());
  const auto read_part = [&](std::size_t at) {
    const auto keep = [&](LabelledSpectra read) { parts[at] = std::move(read.spectra); };
    formats::read_spectra_lines(spectrum_file(campaign, witnesses[at], spectra), keep, options.progress.warn);
  };
  std::vector<std::size_t> places;
  std::vector<Witness> missing;
  for (std::size_t at = 0; at < witnesses.size(); ++at) {
    if (fs::exists(spectrum_file(campaign, witnesses[at], spectra))) read_part(at);
    if (!parts[at].features.empty()) continue;
    places.push_back(at);
    missing.push_back(witnesses[at]);
  }

  if (!missing.empty()) options.progress.stage("Measuring coverage in " + counted(missing.size(), "configuration"));
  std::set<std::string> warned;
  std::size_t done = 0;
  options.progress.advance(0, missing.size());
  measure_each(campaign, missing, spectra, [&](std::size_t item, const Measurement& measurement) {
    formats::write_spectra_lines(spectrum_file(campaign, missing[item], spectra), measurement.spectra);
    read_part(places[item]);
    ++result.builds;
    result.tests_run += measurement.tests;
    options.progress.run(++done, "measured " + counted(measurement.tests, "test"));
    options.progress.advance(done, missing.size());
    for (const Notice& warning : measurement.warnings) {
      if (warned.insert(warning.message).second) options.progress.warn(warning);
    }
  });
  if (options.stop.stop_requested()) throw Stopped();

  StatementTable table;
  for (std::size_t at = 0; at < witnesses.size(); ++at) {
    for (Product& product : parts[at].products) {
      note_differences(*witnesses[at].run, product, result);
      spectra.products.push_back(renumbered(std::move(product), parts[at].statements, table));
    }
  }
  std::move(table).move_into(spectra);
}

}  // namespace faultline
