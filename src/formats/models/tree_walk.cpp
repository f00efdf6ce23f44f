#include "formats/models/tree_walk.hpp"

#include <fmt/core.h>

#include "support/error.hpp"

namespace faultline::formats {

std::vector<TreeEntry> walk_tree(const FeatureModel& model) {
  std::vector<std::vector<TreeEntry>> children(model.size());
  for (const Group& group : model.groups) {
    for (const FeatureId child : group.children) children[index_of(group.parent)].push_back({child, &group});
  }
  std::vector<TreeEntry> entries;
  for (std::vector<TreeEntry> pending{{*model.root}}; !pending.empty();) {
    const TreeEntry entry = entries.emplace_back(pending.back());
    pending.pop_back();
    if (entry.depth > deepest_written_tree) {
      throw InputError({.file = model.file},
                       fmt::format("the tree is deeper than the limit of {} for writing", deepest_written_tree),
                       "write DIMACS");
    }
    std::vector<TreeEntry>& below = children[index_of(entry.feature)];
    for (TreeEntry& child : below) child.depth = entry.depth + 1;
    pending.insert(pending.end(), below.rbegin(), below.rend());
  }
  return entries;
}

GroupKind kind_of(const Group& group) {
  if (group.most < group.children.size())
    return group.least == 1 && group.most == 1 ? GroupKind::alternative : GroupKind::other;
  if (group.least == group.children.size()) return GroupKind::mandatory;
  if (group.least == 0) return GroupKind::optional;
  return group.least == 1 ? GroupKind::at_least_one : GroupKind::other;
}

}  // namespace faultline::formats
