// Failures with one message may come from several conjunctions. They can share one only if no passing product has all
// the literals that they have in common, and this file divides them into groups for which that holds.
#include "isolation/grouping.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "isolation/candidates.hpp"

namespace faultline::isolation {
namespace {

const Trial* first_with(const Trials& trials, const Configuration& anchor, const Bits& features) {
  const auto has_all = [&](const Trial* trial) { return !differing(anchor, trial->configuration, features).any(); };
  const auto found = std::ranges::find_if(trials, has_all);
  return found == trials.end() ? nullptr : *found;
}

/// A group as it stands while the trials are replayed.
struct Forming {
  Trials failing;
  Bits common;

  [[nodiscard]] const Configuration& anchor() const { return failing.front()->configuration; }
  [[nodiscard]] Bits common_with(const Trial& trial) const {
    return common - differing(anchor(), trial.configuration, common);
  }
};

void join_a_group(std::vector<Forming>& groups, const Trial& failure, const Trials& clear) {
  auto group =
      std::ranges::find_if(groups, [&](const Forming& each) { return each.common_with(failure) == each.common; });
  if (group == groups.end()) {
    group = std::ranges::find_if(groups, [&](const Forming& each) {
      return first_with(clear, each.anchor(), each.common_with(failure)) == nullptr;
    });
  }
  if (group == groups.end()) {
    groups.push_back({{&failure}, Bits(failure.configuration.size(), true)});
  } else {
    group->common = group->common_with(failure);
    group->failing.push_back(&failure);
  }
}

}  // namespace

Bits common_features(const Trials& trials) {
  const Configuration& anchor = trials.front()->configuration;
  Bits common(anchor.size(), true);
  for (const Trial* trial : trials) common -= differing(anchor, trial->configuration, common);
  return common;
}

const Trial* find_contradiction(const Trials& failing, const Trials& clear) {
  return failing.empty() ? nullptr : first_with(clear, failing.front()->configuration, common_features(failing));
}

// On a large model any few failures share enough literals to pass for one fault, so no search for the best grouping
// can be trusted. The order of the trials can, since each test is derived from the last failure of its group. A group
// that a pass contradicts took a wrong step somewhere, and is given up whole.
Grouping group_failures(const Trials& failing, const Trials& clear) {
  Trials in_order;
  std::ranges::merge(failing, clear, std::back_inserter(in_order));
  std::vector<Forming> groups;
  Trials clear_so_far;
  Grouping grouping;
  for (const Trial* trial : in_order) {
    if (std::ranges::binary_search(failing, trial)) {
      join_a_group(groups, *trial, clear_so_far);
      continue;
    }
    clear_so_far.push_back(trial);
    std::erase_if(groups, [&](const Forming& group) {
      if (group.common_with(*trial) != group.common) return false;
      grouping.loose.insert(grouping.loose.end(), group.failing.begin(), group.failing.end());
      return true;
    });
  }
  for (Forming& group : groups) grouping.groups.push_back(std::move(group.failing));
  return grouping;
}

}  // namespace faultline::isolation
