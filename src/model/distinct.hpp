#pragma once

#include <algorithm>
#include <vector>

namespace faultline {

/// Sorts the items and drops the repeats.
template <typename Item>
void sort_distinct(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace faultline
