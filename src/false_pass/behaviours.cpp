#include "false_pass/behaviours.hpp"

#include <map>

namespace faultline::false_pass {

Behaviours::Behaviours(const Spectra& spectra) : suspicious(spectra.statements.size()) {
  const auto by_content = [](const StatementSet* a, const StatementSet* b) { return *a < *b; };
  std::map<const StatementSet*, std::size_t, decltype(by_content)> index_of;
  for (const Product& product : spectra.products) {
    std::vector<std::size_t>& own = of_test.emplace_back();
    for (const TestRun& test : product.tests) {
      const auto [entry, is_new] = index_of.try_emplace(&test.covers, all.size());
      if (is_new) {
        all.push_back({&test.covers, test.covers.count()});
        failed_runs.push_back(0);
        passed_runs_in_failing.push_back(0);
      }
      own.push_back(entry->second);
      ++all[entry->second].runs;
      if (product.failed) ++(test.passed ? passed_runs_in_failing : failed_runs)[entry->second];
    }
  }
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (failed_runs[index] == 0 || all[index].size == 0) continue;
    failing.push_back(index);
    suspicious |= failing_bits.emplace_back(all[index].covers->bits(suspicious.size()));
  }
}

}  // namespace faultline::false_pass
