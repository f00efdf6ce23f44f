#include "evaluation/buggy_versions.hpp"

#include <algorithm>

namespace faultline::evaluation {

Product MutatedProduct::with(const MutantSet& bugs, const RunWithMutants& run) {
  Product product = *sound_;
  for (std::size_t index = 0; index < product.tests.size(); ++index) {
    TestRun& test = product.tests[index];
    // One mutant may hide another from the test, or lead the test to it; so they are switched on one by one.
    for (MutantSet switched_on;;) {
      const auto next = std::ranges::find_if(bugs, [&](std::size_t bug) {
        return !switched_on.contains(bug) && test.covers.test(mutants_[bug].statement);
      });
      if (next == bugs.end()) break;
      switched_on.insert(*next);
      auto known = runs_.find({index, switched_on});
      if (known == runs_.end()) known = runs_.emplace(std::pair(index, switched_on), run(test.name, switched_on)).first;
      test = known->second;
    }
    product.failed = product.failed || !test.passed;
  }
  return product;
}

std::vector<MutantSet> combine_mutants(const std::map<std::size_t, Bits>& failing, std::size_t count, Random& random) {
  constexpr std::size_t tries_per_set = 50;
  std::vector<std::size_t> numbers;
  numbers.reserve(failing.size());
  for (const auto& [number, products] : failing) numbers.push_back(number);
  std::vector<MutantSet> sets;
  for (std::size_t misses = 0, turn = 0; sets.size() < count && misses < 2 * tries_per_set;) {
    const std::size_t size = 2 + (turn + misses / tries_per_set) % 2;
    random.shuffle(numbers);
    const MutantSet set(numbers.begin(), numbers.begin() + std::min(size, numbers.size()));
    if (set.size() < 2) break;
    Bits failed = failing.at(*set.begin());
    for (const std::size_t number : set) failed |= failing.at(number);
    ++misses;
    if (failed.count() == failed.size() || std::ranges::count(sets, set) > 0) continue;
    sets.push_back(set);
    misses = 0;
    ++turn;
  }
  return sets;
}

}  // namespace faultline::evaluation
