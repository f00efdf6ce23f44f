#pragma once

#include <cstdint>
#include <vector>

#include "source/parsing/unit.hpp"

namespace faultline::source {

using BlockId = std::uint32_t;
using VariableId = std::uint32_t;

/// Straight-line code in a function's control-flow graph.
struct Block {
  struct Event {
    VariableId variable;
    NodeId node;
    bool defines;
  };

  std::vector<Event> events;  ///< uses and definitions of local variables, in order
  std::vector<NodeId> nodes;  ///< those that run if and only if the block does
  std::vector<BlockId> successors;
  /// Where control would go without the block's jump. Counting this edge makes the code after a `break` or
  /// `return` depend on it (Ball and Horwitz, "Slicing programs with arbitrary control-flow", 1993).
  BlockId skipped = no_index;
  NodeId decision = no_index;  ///< what chooses the successor
};

using FlowGraph = std::vector<Block>;
inline constexpr BlockId entry_block = 0;
inline constexpr BlockId exit_block = 1;

/// From each decision to the nodes whose running it decides, by post-dominators (Ferrante, Ottenstein and Warren).
void add_control_dependences(const FlowGraph& graph, std::vector<Dependence>& dependences);

/// From each definition to the uses that it reaches. Takes new nodes from `node_count`.
void add_data_dependences(const FlowGraph& graph, std::uint32_t& node_count, std::vector<Dependence>& dependences);

}  // namespace faultline::source
