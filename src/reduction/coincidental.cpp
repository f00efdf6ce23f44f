#include "reduction/coincidental.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace faultline::reduction {
namespace {

/// In whole numbers, since the bound itself counts.
bool reaches_four_fifths(std::size_t part, std::size_t whole) { return whole > 0 && 5 * part >= 4 * whole; }

}  // namespace

std::size_t remove_coincidentally_correct(Spectra& spectra) {
  std::set<StatementSet> distinct;
  for (const Product& product : spectra.products) {
    for (const TestRun& test : product.tests) {
      if (!test.passed) distinct.insert(test.covers);
    }
  }
  std::multimap<std::size_t, Bits> failed_by_size;
  for (const StatementSet& covers : distinct)
    failed_by_size.emplace(covers.count(), covers.bits(spectra.statements.size()));

  const auto is_coincidental = [&failed_by_size](const TestRun& test) {
    if (!test.passed) return false;
    // Sets of very different sizes cannot be that similar.
    const std::size_t size = test.covers.count();
    return std::any_of(failed_by_size.lower_bound(size * 4 / 5), failed_by_size.upper_bound(size * 5 / 4),
                       [&](const auto& failed) {
                         const std::size_t common = test.covers.count_common(failed.second);
                         return reaches_four_fifths(common, size + failed.first - common);
                       });
  };
  std::size_t removed = 0;
  for (Product& product : spectra.products) removed += std::erase_if(product.tests, is_coincidental);
  return removed;
}

}  // namespace faultline::reduction
