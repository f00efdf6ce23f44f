// Follows each local variable backwards from its uses. Where paths join, a new node stands for "any of the values
// that arrive", as a phi function does, so the edges stay few however many definitions reach however many uses.
#include <algorithm>

#include "source/parsing/flow_graph.hpp"

namespace faultline::source {
namespace {

struct Occurrence {
  BlockId block;
  Block::Event event;
};

class ValueFinder {
 public:
  ValueFinder(const FlowGraph& graph, std::uint32_t& node_count, std::vector<Dependence>& dependences)
      : predecessors_(graph.size()), states_(graph.size()), node_count_(node_count), dependences_(dependences) {
    for (BlockId block = 0; block < graph.size(); ++block) {
      for (const BlockId next : graph[block].successors) predecessors_[next].push_back(block);
    }
  }

  /// For all occurrences of one variable, in the order of their blocks.
  void connect(const std::vector<Occurrence>& occurrences) {
    ++round_;
    std::vector<Occurrence> open_uses;
    std::size_t definitions = 0;
    NodeId last_definition = no_index;
    for (const auto& [block, event] : occurrences) {
      if (event.defines) {
        state(block).at_end = last_definition = event.node;
        ++definitions;
      } else if (state(block).at_end == no_index) {
        open_uses.push_back({block, event});
      } else {
        depend(state(block).at_end, event.node);
      }
    }
    // Most variables are set once, and need no search.
    for (const auto& [block, event] : open_uses)
      depend(definitions < 2 ? last_definition : at_start(block), event.node);
    while (!open_joins_.empty()) {
      const BlockId join = open_joins_.back();
      open_joins_.pop_back();
      for (const BlockId before : predecessors_[join]) {
        depend(state(before).at_end == no_index ? at_start(before) : state(before).at_end, state(join).at_start);
      }
    }
  }

 private:
  struct State {
    std::uint32_t round = 0;
    bool searched = false;
    NodeId at_start = no_index;
    NodeId at_end = no_index;  ///< if the block defines the variable
  };

  State& state(BlockId block) {
    if (states_[block].round != round_) states_[block] = {.round = round_};
    return states_[block];
  }

  void depend(NodeId from, NodeId to) {
    if (from != no_index && from != to) dependences_.push_back({from, to});
  }

  NodeId at_start(BlockId block) {
    chain_.clear();
    NodeId value = no_index;
    while (value == no_index && !state(block).searched) {
      state(block).searched = true;
      chain_.push_back(block);
      if (predecessors_[block].size() > 1) {
        value = node_count_++;
        open_joins_.push_back(block);
      } else if (predecessors_[block].size() == 1) {
        block = predecessors_[block].front();
        value = state(block).at_end;
      }
    }
    if (value == no_index) value = state(block).at_start;
    for (const BlockId passed : chain_) state(passed).at_start = value;
    return value;
  }

  std::vector<std::vector<BlockId>> predecessors_;
  std::vector<State> states_;
  std::uint32_t round_ = 0;
  std::vector<BlockId> open_joins_;
  std::vector<BlockId> chain_;
  std::uint32_t& node_count_;
  std::vector<Dependence>& dependences_;
};

}  // namespace

void add_data_dependences(const FlowGraph& graph, std::uint32_t& node_count, std::vector<Dependence>& dependences) {
  std::vector<std::vector<Occurrence>> by_variable;
  for (BlockId block = 0; block < graph.size(); ++block) {
    for (const Block::Event& event : graph[block].events) {
      by_variable.resize(std::max<std::size_t>(by_variable.size(), event.variable + 1));
      by_variable[event.variable].push_back({block, event});
    }
  }
  ValueFinder finder(graph, node_count, dependences);
  for (const std::vector<Occurrence>& occurrences : by_variable) finder.connect(occurrences);
}

}  // namespace faultline::source
