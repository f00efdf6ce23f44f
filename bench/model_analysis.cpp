// Usage: model_analysis [--baseline] MODEL...
// The CPU time and memory of `faultline model`. The baseline makes one SAT call per feature and value, then per pair.
#include <fmt/core.h>
#include <sys/resource.h>

#include <ctime>
#include <span>

#include "formats/models/model_file.hpp"
#include "logic/model_summary.hpp"

namespace faultline {
namespace {

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

Analysis analyze_call_by_call(const Cnf& cnf) {
  Solver solver(cnf);
  Analysis analysis;
  std::vector<std::vector<FeatureId>> sets;
  for (std::size_t index = 0; index < cnf.feature_count; ++index) {
    const Literal feature(feature_at(index), true);
    const auto goes_with = [&](const std::vector<FeatureId>& set) {
      const Literal other(set.front(), true);
      return !solver.solve(Clause{feature, !other}) && !solver.solve(Clause{!feature, other});
    };
    if (!solver.solve(Clause{!feature})) {
      analysis.core.push_back(feature.feature());
    } else if (!solver.solve(Clause{feature})) {
      analysis.dead.push_back(feature.feature());
    } else {
      const auto set = std::ranges::find_if(sets, goes_with);
      (set == sets.end() ? sets.emplace_back() : *set).push_back(feature.feature());
    }
  }
  std::ranges::copy_if(sets, std::back_inserter(analysis.atomic_sets), [](const auto& set) { return set.size() > 1; });
  return analysis;
}

void measure(const char* path, bool with_baseline) {
  const double start = cpu_seconds();
  const FeatureModel model = formats::read_model(path);
  const Analysis ours = summarize(model, {.most_explained = 5}).analysis;
  const double middle = cpu_seconds();
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print("{}: {} features, {} atomic sets, {:.3f} s, peak so far {} MiB\n", path, model.size(),
             ours.atomic_sets.size(), middle - start, usage.ru_maxrss / 1024);
  if (!with_baseline) return;
  const Analysis plain = analyze_call_by_call(encode(model));
  const double seconds = cpu_seconds() - middle;
  const bool same = plain.core == ours.core && plain.dead == ours.dead && plain.atomic_sets == ours.atomic_sets;
  fmt::print("  baseline {:.3f} s, ratio {:.0f}, {} result\n", seconds, seconds / (middle - start),
             same ? "same" : "DIFFERENT");
}

}  // namespace
}  // namespace faultline

int main(int count, char** arguments) try {
  const bool with_baseline = count > 1 && std::string_view(arguments[1]) == "--baseline";
  for (const char* path : std::span(arguments, count).subspan(with_baseline ? 2 : 1))
    faultline::measure(path, with_baseline);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
