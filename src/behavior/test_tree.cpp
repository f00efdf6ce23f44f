#include "behavior/test_tree.hpp"

#include <algorithm>

namespace faultline::behavior {

std::size_t TestTree::extend(std::size_t prefix, const PositionGraph::Edge& edge) {
  const Prefix& from = prefixes_[prefix];
  return add(prefix,
             {edge.target, edge.action, prefix, from.length + 1, from.factor * edge.weight, from.factor * discount_});
}

void TestTree::merge(const TestTree& other) {
  std::vector<std::size_t> ours(other.size());
  for (std::size_t prefix = 1; prefix < other.size(); ++prefix)
    ours[prefix] = add(ours[other[prefix].parent], other[prefix]);
}

ActionTest TestTree::test_ending_at(std::size_t prefix) const {
  ActionTest test;
  for (; prefix != 0; prefix = prefixes_[prefix].parent) test.actions.push_back(prefixes_[prefix].action);
  std::ranges::reverse(test.actions);
  return test;
}

Suite TestTree::suite() const {
  Suite tests;
  for (std::size_t prefix = 0; prefix < size(); ++prefix) {
    if (is_test(prefix)) tests.push_back(test_ending_at(prefix));
  }
  return tests;
}

std::size_t TestTree::add(std::size_t parent, Prefix prefix) {
  for (const std::size_t child : prefixes_[parent].children) {
    if (prefixes_[child].action == prefix.action) return child;
  }
  tests_ += is_test(parent) ? 0 : 1;
  steps_ += is_test(parent) ? 1 : prefix.length;
  weight_ += prefix.weight;
  prefix.parent = parent;
  prefix.children.clear();
  prefixes_[parent].children.push_back(size());
  prefixes_.push_back(std::move(prefix));
  return size() - 1;
}

}  // namespace faultline::behavior
