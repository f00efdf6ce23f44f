// Times each step from source text to the slices of all lines, beside one search of the graph for each line.
//
// Usage: source_analysis FOLDER     (of Java, C or C++ files, or of the .i files that `cc -E` writes)
#include <fmt/core.h>
#include <sys/resource.h>

#include <ctime>
#include <iostream>
#include <numeric>
#include <utility>

#include "model/random.hpp"
#include "source/slicing/slicer.hpp"
#include "suites/product_program.hpp"

namespace faultline {
namespace {

/// Processor time since the last call.
double lap() {
  static std::clock_t last = 0;
  const std::clock_t now = std::clock();
  return static_cast<double>(now - std::exchange(last, now)) / CLOCKS_PER_SEC;
}

void time_analysis(const std::string& folder) {
  const Warn warn = [](const Notice& warning) { std::cerr << render(warning, "warning") << '\n'; };
  source::SourceParser parser(warn);
  const source::Program program = suites::read_program({folder, {"."}}, parser, warn);
  const std::size_t lines = program.lines().size();
  if (lines == 0) throw InputError("the folder holds no code");
  fmt::print("{} lines of code, {} definitions\nfirst product: {:.3f} s\n", lines, program.function_count(), lap());
  suites::read_program({folder, {"."}}, parser, warn);
  fmt::print("another with the same texts: {:.3f} s\n", lap());
  const source::Slicer slicer(program);
  fmt::print("dependence graph: {:.3f} s\n", lap());

  std::vector<source::LineId> seeds(lines);
  std::iota(seeds.begin(), seeds.end(), 0);
  std::size_t members = 0;
  slicer.for_each_slice(seeds, source::SliceDirection::both,
                        [&members](source::LineId, const Bits& slice) { members += slice.count(); });
  const double together = lap();
  fmt::print("both slices of every line: {:.3f} s, {:.0f}% of the lines in each\n", together,
             100.0 * static_cast<double>(members) / static_cast<double>(lines * lines));

  Random(default_seed).shuffle(seeds);
  seeds.resize(std::min<std::size_t>(lines, 50));
  for (const source::LineId& seed : seeds) members += slicer.slice({&seed, 1}, source::SliceDirection::both).count();
  const double each = lap() / static_cast<double>(seeds.size());
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print("one line by itself: {:.4f} s, so all would take {:.0f} times as long\npeak {} MiB\n", each,
             each * static_cast<double>(lines) / together, usage.ru_maxrss >> 10);
}

}  // namespace
}  // namespace faultline

int main(int count, char** arguments) try {
  if (count != 2) throw faultline::InputError("usage: source_analysis FOLDER");
  faultline::time_analysis(arguments[1]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
