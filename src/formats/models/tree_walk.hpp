#pragma once

#include <vector>

#include "model/feature_model.hpp"

namespace faultline::formats {

/// Writers refuse a deeper tree, whose indentation alone would take quadratic space.
inline constexpr std::size_t deepest_written_tree = 1000;

struct TreeEntry {
  FeatureId feature{};
  const Group* group = nullptr;  ///< that it is a child in; null for the root
  std::size_t depth = 0;

  [[nodiscard]] bool opens_group() const { return group != nullptr && group->children.front() == feature; }
};

/// The features of a model that has a root, each before its children.
std::vector<TreeEntry> walk_tree(const FeatureModel& model);

enum class GroupKind : std::uint8_t { mandatory, optional, alternative, at_least_one, other };

GroupKind kind_of(const Group& group);

}  // namespace faultline::formats
