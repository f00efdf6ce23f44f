#include "hunt/locate/measuring.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "formats/spectra/spectra_lines.hpp"
#include "spectra/statement_table.hpp"
#include "support/wording.hpp"

namespace faultline::hunt {
namespace {

namespace fs = std::filesystem;

/// Named after all that it depends on besides the run itself.
fs::path spectrum_file(const store::StateFolder& state, const runner::CoverageRequest& request,
                       const Spectra& spectra) {
  const std::string inputs =
      fmt::format("{}\n\n{}\n\n{}\n\n{}", fmt::join(spectra.sources.code, "\n"), fmt::join(spectra.features, "\n"),
                  fmt::join(request.unlisted, "\n"), state.path().string());
  return state.run(request.run->id) / fmt::format("spectrum-{}{:016x}.jsonl", request.is_sanitized ? "sanitized-" : "",
                                                  std::hash<std::string>()(inputs));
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

void note_differences(const store::Run& run, const Product& product, std::vector<ChangedVerdict>& changed) {
  for (const TestRun& test : product.tests) {
    const auto plain = std::ranges::find(run.results, test.name, &store::TestResult::name);
    if (plain == run.results.end() || plain->step.passed() == test.passed || !plain->flaky_signature.empty()) continue;
    changed.push_back({test.name, run.configuration, test.passed});
  }
}

}  // namespace

std::vector<ChangedVerdict> gather_spectra(std::span<const runner::CoverageRequest> requests,
                                           const store::StateFolder& state, const Measure& measure, const Warn& warn,
                                           Spectra& spectra) {
  std::vector<Spectra> parts(requests.size());
  const auto read_part = [&](std::size_t at) {
    const auto keep = [&](LabelledSpectra read) { parts[at] = std::move(read.spectra); };
    formats::read_spectra_lines(spectrum_file(state, requests[at], spectra), keep, warn);
  };
  std::vector<std::size_t> places;
  std::vector<runner::CoverageRequest> missing;
  for (std::size_t at = 0; at < requests.size(); ++at) {
    if (fs::exists(spectrum_file(state, requests[at], spectra))) read_part(at);
    if (!parts[at].features.empty()) continue;
    places.push_back(at);
    missing.push_back(requests[at]);
  }

  measure(missing, spectra, [&](std::size_t item, const runner::Measurement& measurement) {
    formats::write_spectra_lines(spectrum_file(state, missing[item], spectra), measurement.spectra);
    read_part(places[item]);
  });

  std::vector<ChangedVerdict> changed;
  StatementTable table;
  for (std::size_t at = 0; at < requests.size(); ++at) {
    for (Product& product : parts[at].products) {
      if (!requests[at].is_sanitized) note_differences(*requests[at].run, product, changed);
      spectra.products.push_back(renumbered(std::move(product), parts[at].statements, table));
    }
  }
  std::move(table).move_into(spectra);
  return changed;
}

}  // namespace faultline::hunt
