#include "experiments/bisection.hpp"

#include <algorithm>
#include <numeric>

namespace faultline::experiments {
namespace {

using Positions = std::vector<std::size_t>;
using PartGroups = std::vector<std::vector<Part>>;

/// Each of so many even shares, and then all but each.
std::vector<Positions> shares_and_rests(const Positions& items, std::size_t count) {
  std::vector<Positions> sets(2 * count);
  for (std::size_t at = 0; at < items.size(); ++at) {
    const std::size_t own = at * count / items.size();
    for (std::size_t share = 0; share < count; ++share) sets[share == own ? share : count + share].push_back(items[at]);
  }
  return sets;
}

}  // namespace

Positions fewest_needed(std::size_t count, const std::function<bool(const Positions&)>& is_enough,
                        const std::function<bool()>& may_go_on) {
  Positions kept(count);
  std::iota(kept.begin(), kept.end(), 0);
  std::set<Positions> tried;
  for (std::size_t shares = 2; kept.size() > 1 && may_go_on();) {
    const std::vector<Positions> sets = shares_and_rests(kept, shares);
    const auto found = std::ranges::find_if(
        sets, [&](const Positions& set) { return may_go_on() && tried.insert(set).second && is_enough(set); });
    if (found == sets.end() && shares == kept.size()) break;
    if (found == sets.end()) {
      shares = std::min(2 * shares, kept.size());
    } else {
      kept = *found;
      shares = found - sets.begin() < std::ssize(sets) / 2 ? 2 : std::max<std::size_t>(shares - 1, 2);
    }
  }
  return kept;
}

std::vector<Part> bisect(Lab& lab, const Mixtures& mixtures, const std::function<bool()>& test_passes,
                         const std::set<FileLine>& executed, const std::function<bool()>& may_go_on) {
  const auto passes = [&](const std::vector<Part>& parts) {
    return !parts.empty() && may_go_on() && lab.apply(mixtures.mix(parts)).passed && test_passes();
  };
  const auto narrowed = [&](const PartGroups& groups) {
    const auto parts_of = [&](const Positions& chosen) {
      std::vector<Part> parts;
      for (const std::size_t at : chosen) parts.insert(parts.end(), groups[at].begin(), groups[at].end());
      return parts;
    };
    return parts_of(fewest_needed(
        groups.size(), [&](const Positions& chosen) { return passes(parts_of(chosen)); }, may_go_on));
  };
  std::vector<Part> parts = mixtures.pieces();
  const std::size_t left_out = std::erase_if(parts, [&](const Part& part) {
    return std::ranges::none_of(mixtures.piece_of(part).origins,
                                [&](const FileLine& line) { return executed.contains(line); });
  });
  if (!passes(parts)) {
    parts = mixtures.pieces();
    if (left_out == 0 || !passes(parts)) return {};
  }

  const auto file_of = [&](const Part& part) { return mixtures.piece_of(part).origins.front().file; };
  PartGroups files;
  for (const Part& part : parts) {
    if (files.empty() || file_of(files.back().front()) != file_of(part)) files.emplace_back();
    files.back().push_back(part);
  }
  PartGroups pieces;
  for (const Part& part : narrowed(files)) pieces.push_back({part});
  PartGroups hunks;
  for (const Part& part : narrowed(pieces)) {
    for (const Part& hunk : mixtures.hunks_of(part)) hunks.push_back({hunk});
  }
  return narrowed(hunks);
}

}  // namespace faultline::experiments
