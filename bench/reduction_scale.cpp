// How the time and memory of ordering grow. Copies of a version's products, each test with a literal of its own so
// that no two entries are identical, make up 10,000 and then 100,000 entries.
//
// Usage: reduction_scale VERSION_FOLDER default|clue
#include <fmt/core.h>
#include <sys/resource.h>

#include <ctime>
#include <iostream>

#include "reduction/order.hpp"
#include "suites/benchmark_suites.hpp"

namespace faultline {
namespace {

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

reduction::Suites enlarged(const reduction::Suites& original, std::size_t entries) {
  reduction::Suites suites;
  Random random(default_seed);
  for (std::size_t at = 0; at < entries; ++at) {
    if (at % original.entries.size() == 0)
      suites.products.insert(suites.products.end(), original.products.begin(), original.products.end());
    reduction::TestEntry& entry = suites.entries.emplace_back(original.entries[at % original.entries.size()]);
    entry.product += suites.products.size() - original.products.size();
    source::Function script = *entry.source->script;
    script.tokens += fmt::format("{} ", random.below(1000));
    script.fingerprint = random.next();
    source::TestSource source = *entry.source;
    source.script = std::make_shared<const source::Function>(std::move(script));
    source.fingerprint = random.next();
    entry.source = std::make_shared<const source::TestSource>(std::move(source));
  }
  return suites;
}

double time_order(const reduction::Suites& suites, reduction::OrderMethod method) {
  const double start = processor_seconds();
  const std::size_t ordered = reduction::order_tests(suites, {method}).size();
  const double seconds = processor_seconds() - start;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print("{} entries: {:.2f} s, peak {} MiB\n", ordered, seconds, usage.ru_maxrss >> 10);
  return seconds;
}

void measure_growth(const std::string& folder, reduction::OrderMethod method) {
  const Warn ignore = [](const Notice&) {};
  source::SourceParser parser(ignore);
  const reduction::Suites suites = suites::read_benchmark_suites(folder, parser, ignore);
  if (suites.entries.empty()) throw InputError("the folder has no tests");
  fmt::print("reading and analysing {} products: {:.2f} s\n", suites.products.size(), processor_seconds());
  time_order(suites, method);
  const double small = time_order(enlarged(suites, 10'000), method);
  const double large = time_order(enlarged(suites, 100'000), method);
  fmt::print("ten times the entries take {:.1f} times the time\n", large / small);
}

}  // namespace
}  // namespace faultline

int main(int count, char** arguments) try {
  if (count != 3) throw faultline::InputError("usage: reduction_scale VERSION_FOLDER default|clue");
  faultline::measure_growth(arguments[1], faultline::reduction::order_method(arguments[2]));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
