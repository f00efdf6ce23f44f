#include "localization/short_list.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace faultline::localization {

ShortList short_list_of(std::span<const Location> ranking, std::size_t most) {
  constexpr std::ptrdiff_t crowd = 40;
  ShortList list;
  for (auto next = ranking.begin(); next != ranking.end() && list.locations.size() < most; ++next) {
    const auto end = std::find_if(next, ranking.end(),
                                  [&](const Location& other) { return other.score < next->score - std::log(2); });
    if (end - next <= crowd) {
      list.locations.push_back(*next);
      continue;
    }
    // After a few lines that stand out, the crowd is no news.
    constexpr double worth_telling = 3;
    if (next->score + std::log(static_cast<double>(end - next)) > ranking.front().score - worth_telling)
      std::transform(next, end, std::back_inserter(list.alike), std::mem_fn(&Location::place));
    break;
  }
  std::ranges::sort(list.alike);
  return list;
}

}  // namespace faultline::localization
