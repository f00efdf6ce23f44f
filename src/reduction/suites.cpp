#include "reduction/suites.hpp"

#include <map>
#include <string_view>
#include <unordered_map>

namespace faultline::reduction {

void add_entries(Suites& suites, std::size_t product, std::span<const std::string> tests,
                 const source::Program& program, source::TestSources& sources) {
  const std::vector<source::SourceTest> known = source::find_tests(program);
  for (const std::string& name : tests) {
    const std::optional<source::SourceTest> test = source::find_test(program, known, name);
    suites.entries.push_back({product, name, test ? sources.of(program, *test) : nullptr});
  }
}

std::vector<double> expected_seconds(const Suites& suites) {
  struct Mean {
    double sum = 0;
    double count = 0;
  };
  Mean overall;
  std::unordered_map<std::string_view, Mean> by_name;
  for (const TestEntry& entry : suites.entries) {
    if (!entry.seconds) continue;
    for (Mean* mean : {&overall, &by_name[entry.test]}) {
      mean->sum += *entry.seconds;
      ++mean->count;
    }
  }
  std::vector<double> seconds;
  seconds.reserve(suites.entries.size());
  for (const TestEntry& entry : suites.entries) {
    const auto named = by_name.find(entry.test);
    const Mean& mean = named == by_name.end() ? overall : named->second;
    seconds.push_back(entry.seconds.value_or(mean.count > 0 ? mean.sum / mean.count : 1));
  }
  return seconds;
}

std::vector<std::size_t> first_identical(const Suites& suites) {
  // The name counts, since the runs of a parameterised test share one source.
  std::map<std::pair<std::uint64_t, std::string_view>, std::size_t> first;
  std::vector<std::size_t> found;
  found.reserve(suites.entries.size());
  for (const TestEntry& entry : suites.entries) {
    const std::size_t own = found.size();
    const bool is_known = entry.source && entry.source->as_compiled;
    found.push_back(is_known ? first.try_emplace({entry.source->fingerprint, entry.test}, own).first->second : own);
  }
  return found;
}

}  // namespace faultline::reduction
