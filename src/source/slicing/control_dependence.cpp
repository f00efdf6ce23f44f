// Finds the decisions that determine whether a block runs. A block post-dominates another if every path from that one
// to the exit passes through it. Going up the tree of post-dominators from each successor of a decision, until the
// decision's own post-dominator, visits exactly the blocks that run on one branch and may not on another.
#include <utility>

#include "source/parsing/flow_graph.hpp"

namespace faultline::source {
namespace {

using BlockLists = std::vector<std::vector<BlockId>>;

/// The blocks that reach the exit, in the post-order of a search backwards from it.
std::vector<BlockId> post_order_from_exit(const BlockLists& successors) {
  BlockLists predecessors(successors.size());
  for (BlockId block = 0; block < successors.size(); ++block) {
    for (const BlockId next : successors[block]) predecessors[next].push_back(block);
  }
  std::vector<BlockId> order;
  std::vector<bool> seen(successors.size());
  std::vector<std::pair<BlockId, std::size_t>> path{{exit_block, 0}};
  seen[exit_block] = true;
  while (!path.empty()) {
    auto& [block, done] = path.back();
    if (done == predecessors[block].size()) {
      order.push_back(block);
      path.pop_back();
    } else if (const BlockId before = predecessors[block][done++]; !seen[before]) {
      seen[before] = true;
      path.emplace_back(before, 0);
    }
  }
  return order;
}

/// Cooper, Harvey and Kennedy, "A simple, fast dominance algorithm", on the reversed graph.
std::vector<BlockId> immediate_post_dominators(const BlockLists& successors) {
  const std::vector<BlockId> order = post_order_from_exit(successors);
  std::vector<std::size_t> position(successors.size());
  for (std::size_t at = 0; at < order.size(); ++at) position[order[at]] = at;

  std::vector<BlockId> dominator(successors.size(), no_index);
  dominator[exit_block] = exit_block;
  const auto meet = [&](BlockId a, BlockId b) {
    while (a != b) {
      BlockId& lower = position[a] < position[b] ? a : b;
      lower = dominator[lower];
    }
    return a;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (auto block = order.rbegin() + 1; block != order.rend(); ++block) {
      BlockId common = no_index;
      for (const BlockId next : successors[*block]) {
        if (dominator[next] != no_index) common = common == no_index ? next : meet(common, next);
      }
      changed |= std::exchange(dominator[*block], common) != common;
    }
  }
  return dominator;
}

}  // namespace

void add_control_dependences(const FlowGraph& graph, std::vector<Dependence>& dependences) {
  BlockLists successors;
  for (const Block& block : graph) {
    successors.push_back(block.successors);
    if (block.skipped != no_index) successors.back().push_back(block.skipped);
  }
  const std::vector<BlockId> dominator = immediate_post_dominators(successors);

  std::vector<BlockId> last_decider(graph.size(), no_index);
  for (BlockId block = 0; block < graph.size(); ++block) {
    if (graph[block].decision == no_index) continue;
    for (BlockId decided : successors[block]) {
      for (; decided != dominator[block] && decided != no_index; decided = dominator[decided]) {
        if (std::exchange(last_decider[decided], block) == block) break;
        for (const NodeId node : graph[decided].nodes) dependences.push_back({graph[block].decision, node});
      }
    }
  }
}

}  // namespace faultline::source
